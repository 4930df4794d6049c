import { describe, expect, test } from 'vitest'
import { type PairOptions, readPairs } from './read-pairs'
import { readTexts } from './read-texts'
import { collect, upload } from './testing/uploads'
import { workbookOf } from './testing/workbooks'

async function read(content: string | Uint8Array, options: PairOptions = {}, name = 'pairs.csv') {
  const warnings: string[] = []
  const pairs = await collect(
    readPairs(upload(name, content), { ...options, onWarning: (text) => warnings.push(text) }),
  )
  return {
    pairs,
    rows: pairs.map(({ item, system, source, output }) => [item, system, source, output].join('|')),
    warnings,
  }
}

describe('a name does not win against a likelier column', () => {
  test.each(['True', '1', 'yes'])('a flag such as %s is not the output', async (flag) => {
    const { rows, pairs, warnings } = await read(
      `original,paraphrase-text,paraphrase\nWe left early.,We went early.,${flag}`,
    )
    expect(rows).toEqual(['1|system|We left early.|We went early.'])
    expect(pairs[0].columns).toEqual({ paraphrase: flag })
    expect(warnings).toEqual([expect.stringContaining('"paraphrase-text" was read as the output')])
  })

  test.each([
    ['original,second,paraphrase\nWe left.,We went.,False', 'the output could also be "second"'],
    ['source,sentence2,target\nWe left.,We went.,0.8', '"sentence2", "target"'],
    ['source,original,output\nwiki,We left.,We went.', 'the source could also be "original"'],
    ['source,text,output\nThe Times,We all left early.,We went.\nThe Times,They came late.,They came.', '"text"'],
  ])('asks about %j', (content, message) => expect(read(content)).rejects.toThrow(message))

  test('the user’s choice, and a table of single words, stand', async () => {
    const chosen = await read('source,original,output\nwiki,We left.,We went.', { columns: { source: 'source' } })
    expect(chosen.rows).toEqual(['1|system|wiki|We went.'])
    expect(await read('source,output,sentence\nbig,large,A big dog.')).toMatchObject({
      rows: ['1|system|big|large'],
      warnings: [],
    })
  })
})

describe('a file without a header', () => {
  const content = '1\tt5\tWe left.\tWe went.\n2\tt5\tIt rains.\tIt pours.\n'
  const columns = { item: '#1', system: '#2', source: '#3', output: '#4' }

  test('is read by position, as text and as a workbook', async () => {
    const expected = ['1|t5|We left.|We went.', '2|t5|It rains.|It pours.']
    expect((await read(content, { noHeader: true, columns })).rows).toEqual(expected)
    const book = workbookOf([{ name: 'One', rows: expected.map((row) => row.split('|')) }])
    expect((await read(book, { noHeader: true, columns })).rows).toEqual(expected)
    const texts = await collect(readTexts(upload('a.txt', content), { noHeader: true, columns: { text: '#3' } }))
    expect(texts.map(({ text }) => text)).toEqual(['We left.', 'It rains.'])
  })

  test('never loses its first row without a word', async () => {
    await expect(read(content)).rejects.toMatchObject({ commandMessage: expect.stringContaining('--no-header') })
    expect((await read(content, { columns })).warnings).toEqual([expect.stringContaining('looks like data')])
    await expect(read(content, { noHeader: true, columns: { ...columns, output: '#5' } })).rejects.toThrow(
      'no column "#5"',
    )
  })
})

describe('R’s tables', () => {
  test.each([
    '"source" "output"\n"1" "Say \\"no\\", please." "Refuse."\n"2" "Go on." "Go."\n',
    '"source" "output"\n"Say \\"no\\", please." "Refuse."\n"Go on." "Go."\n',
    'source\toutput\n1\tSay "no", please.\tRefuse.\n2\tGo on.\tGo.\n',
    '"source","output"\n"1","Say ""no"", please.","Refuse."\n"2","Go on.","Go."\n',
  ])('%j', async (content) => {
    expect((await read(content, {}, 'a.txt')).rows).toEqual([
      '1|system|Say "no", please.|Refuse.',
      '2|system|Go on.|Go.',
    ])
  })

  test('an unquoted comma is no row name', () =>
    expect(read('item,source,output\n1,Yes, go.,Go.\n2,No, stay.,Stay.')).rejects.toThrow('the row has 4 cells'))
})

describe('several systems in one file', () => {
  const expected = ['1|t5|We left.|We went.', '1|bart|We left.|We quit.']
  const sheet = (name: string, output: string) => ({
    name,
    rows: [
      ['source', 'output'],
      ['We left.', output],
    ],
  })
  const sheets = [sheet('t5', 'We went.'), sheet('bart', 'We quit.')]

  test.each([
    'source,T5,bart\nWe left.,We went.,We quit.',
    'source,output_t5,output_bart\nWe left.,We went.,We quit.',
    '{"source": "We left.", "t5": "We went.", "bart": "We quit."}',
  ])('a column each: %j', async (content) => {
    const { rows, pairs } = await read(content, { systems: ['t5', 'bart'] })
    expect(rows).toEqual(expected)
    expect(pairs[0].columns ?? {}).toEqual({})
  })

  test('a system without a column is named', () =>
    expect(read('source,t5\na,b', { systems: ['t5', 'bart'] })).rejects.toThrow('no column for the system "bart"'))

  test('a sheet each, named or not', async () => {
    const book = workbookOf([{ name: 'About', rows: [['Made in March']] }, ...sheets])
    expect((await read(book, { systems: ['t5', 'bart'] })).rows).toEqual(expected)
    const { rows, warnings } = await read(book)
    expect(rows).toEqual(expected)
    expect(warnings.join()).toContain('each sheet was taken for one system')
    expect((await read(book, { sheet: 'bart' })).rows).toEqual(['1|system|We left.|We quit.'])
  })

  test('a copy of a sheet, or one with other sources, is no system', async () => {
    const other = {
      name: 'test',
      rows: [
        ['source', 'output'],
        ['It rains.', 'It pours.'],
      ],
    }
    for (const second of [sheet('backup', 'We went.'), other]) {
      const { rows, warnings } = await read(workbookOf([sheets[0], second]))
      expect(rows).toEqual(['1|system|We left.|We went.'])
      expect(warnings).toEqual([expect.stringContaining('Only "t5" was read')])
    }
  })
})

describe('workbooks', () => {
  const header = ['source', 'system', 'output']

  test('a merged source repeats, and a merged title stays a title', async () => {
    const rows = [['My outputs'], header, ['We left.', 'a', 'We went.'], ['', 'b', 'We quit.'], ['Go.', 'a', 'Run.']]
    expect((await read(workbookOf([{ name: 'One', rows, merges: ['A1:C1', 'A3:A4'] }]))).rows).toEqual([
      '1|a|We left.|We went.',
      '1|b|We left.|We quit.',
      '2|a|Go.|Run.',
    ])
  })

  test('a hidden sheet is passed over', async () => {
    const old = { name: 'Old', hidden: true, rows: [header, ['Old.', 'a', 'Older.']] }
    const { rows, warnings } = await read(workbookOf([old, { name: 'New', rows: [header, ['New.', 'a', 'Newer.']] }]))
    expect(rows).toEqual(['1|a|New.|Newer.'])
    expect(warnings).toEqual([expect.stringContaining('hidden sheets were left out: "Old"')])
  })

  test('a formula without a saved result is not taken for an empty cell', async () => {
    const book = workbookOf([{ name: 'One', rows: [header, ['Go.', 'a', '=B3']] }])
    await expect(read(book)).rejects.toThrow('line 2: the output is a formula without a saved result')
  })

  test('a failed formula is refused with its row, and noted in a text file', async () => {
    const book = workbookOf([{ name: 'One', rows: [header, ['Go.', 'a', '#N/A']] }])
    await expect(read(book)).rejects.toThrow('line 2: the output is "#N/A"')
    expect((await read('item,source,output\n#DIV/0!,a,b')).warnings).toEqual([
      expect.stringContaining('line 2: the item is "#DIV/0!"'),
    ])
  })
})
