import { gzipSync } from 'node:zlib'
import iconv from 'iconv-lite'
import { describe, expect, test } from 'vitest'
import { limits } from './limits'
import { readAlignedPairs } from './read-aligned'
import { type PairOptions, readPairs } from './read-pairs'
import { collect, upload } from './testing/uploads'
import { toXlsx } from './write-xlsx'

const records = (content: string | Uint8Array, name = 'pairs.csv', options?: PairOptions) =>
  collect(readPairs(upload(name, content), options))
const read = async (...args: Parameters<typeof records>) =>
  (await records(...args)).map(({ item, system, source, output }) => [item, system, source, output])

const clean = 'item,system,source,output\n1,a,"Die Größe, 3,50 m",Groß\n2,b,Zwei,Beide\n'
const expected = [
  ['1', 'a', 'Die Größe, 3,50 m', 'Groß'],
  ['2', 'b', 'Zwei', 'Beide'],
]
const objects = expected.map(([item, system, source, output]) => ({ item: Number(item), system, source, output }))
const separated = (separator: string) =>
  [['item', 'system', 'source', 'output'], ...expected].map((row) => row.join(separator)).join('\n')
const jsonLines = objects.map((object) => JSON.stringify(object)).join('\n')
const columns = (make: (values: unknown[]) => unknown) =>
  JSON.stringify(
    Object.fromEntries(
      Object.keys(objects[0]).map((key) => [key, make(objects.map((object) => object[key as 'item']))]),
    ),
  )

describe('an ordinary file reads like the clean one', () => {
  test.each<[string, string | Uint8Array, string?]>([
    ['as it is', clean],
    ['semicolons', separated(';')],
    ['tabs', separated('\t')],
    ['bars', separated('|')],
    ['a sep= line', `sep=;\r\n${separated(';')}`],
    [
      'a space after each separator',
      'item, system, source, output\n1, a, "Die Größe, 3,50 m", Groß\n2, b, Zwei, Beide',
    ],
    ['a byte-order mark', `\ufeff${clean}`],
    ['UTF-16 with a mark', iconv.encode(separated('\t'), 'utf-16le', { addBOM: true }), 'pairs.txt'],
    ['UTF-16 big-endian', iconv.encode(clean, 'utf-16be', { addBOM: true })],
    ['Windows-1252', iconv.encode(clean, 'windows-1252')],
    ['decomposed accents', clean.normalize('NFD')],
    ['Windows line ends', clean.replaceAll('\n', '\r\n')],
    ['old Mac line ends', clean.replaceAll('\n', '\r')],
    ['a title and empty rows', `My outputs, March\n\n${clean.replace('\n2', '\n\n  \n2')},,,\n`],
    ['export details that name a role', `Source,Our tool\nDate,2024\n${clean}`],
    [
      'headers in another case, with spaces',
      clean.replace('item,system,source,output', ' ITEM ,System,Source Text,OUTPUT '),
    ],
    ['other usual headers', clean.replace('item,system,source,output', 'id,model,original,paraphrase')],
    ['a trailing separator', clean.replaceAll('\n', ',\n')],
    ['an unnamed index column', ',item,system,source,output\n0,1,a,"Die Größe, 3,50 m",Groß\n1,2,b,Zwei,Beide'],
    [
      'the same with tabs',
      '\titem\tnote\tsystem\tsource\toutput\n0\t1\t\ta\tDie Größe, 3,50 m\tGroß\n1\t2\t\tb\tZwei\tBeide',
    ],
    ['two files joined', clean.replace('\n2', '\nitem,system,source,output\n2')],
    ['a code fence', `\`\`\`csv\n${clean}\`\`\`\n`],
    ['gzip', gzipSync(clean), 'pairs.csv.gz'],
    ['JSON Lines', jsonLines, 'pairs.jsonl'],
    ['JSON Lines under another name', jsonLines, 'pairs.json'],
    ['a JSON array', JSON.stringify(objects, null, 2), 'pairs.jsonl'],
    ['the JSON of generate', JSON.stringify({ signatures: { a: '[x' }, systems: [{ n: 1 }], pairs: objects }), 'out'],
    ['objects one after another', objects.map((object) => JSON.stringify(object, null, 2)).join('\n'), 'pairs.json'],
    ['JSON columns', columns((values) => values), 'pairs.json'],
    ['the JSON of pandas', columns((values) => ({ ...values })), 'pairs.json'],
  ])('%s', async (_, content, name) => {
    expect(await read(content, name)).toEqual(expected)
  })

  test('a workbook with a cover sheet, a title and numeric ids', async () => {
    const rows = [[], ['item', 'system', 'source', 'output'], ...objects.map((object) => Object.values(object))]
    const workbook = await toXlsx([
      { name: 'Cover', headers: ['About'], rows: [['Made in March']] },
      { name: 'Data', headers: ['My outputs'], rows },
    ])
    expect(await read(workbook, 'pairs.xlsx')).toEqual(expected)
    expect((await records(workbook, 'pairs.xlsx')).map(({ line }) => line)).toEqual([4, 5])
  })
})

describe('texts stay as they are', () => {
  test('words that other tools take for missing values', async () => {
    const rows = await read('source,output\nNA,null\nNone,nan\n')
    expect(rows.map((row) => row.slice(2))).toEqual([
      ['NA', 'null'],
      ['None', 'nan'],
    ])
  })

  test('ids beyond 2^53, and ids with leading zeros', async () => {
    const lines = ['9007199254740992', '9007199254740993', '"007"'].map(
      (id) => `{"item": ${id}, "source": "a", "output": "b"}`,
    )
    for (const content of [lines.join('\n'), `[${lines.join(',')}]`, `{"pairs": [${lines.join(',')}]}`]) {
      expect((await read(content, 'pairs.json')).map(([item]) => item)).toEqual([
        '9007199254740992',
        '9007199254740993',
        '007',
      ])
    }
  })

  test('a quoted cell with a blank line and doubled quotes is one row, and later lines keep their numbers', async () => {
    const [first, second] = await records('source,output\r\n"""Go,"" he said.\r\n\r\nWe went.",b\r\nc,d\r\n')
    expect(first.source).toBe('"Go," he said.\n\nWe went.')
    expect([first.line, second.line]).toEqual([2, 5])
  })

  test('quotation marks in a tab-separated file without quoting', async () => {
    const rows = await read('source\toutput\n"Go, he said.\tA 5" disk\nWe went."\t"Yes," I said.\n', 'pairs.tsv')
    expect(rows.map((row) => row.slice(2))).toEqual([
      ['"Go, he said.', 'A 5" disk'],
      ['We went."', '"Yes," I said.'],
    ])
  })

  test('Windows-1252 in which some bytes happen to be valid UTF-8', async () => {
    expect((await read(iconv.encode('source,output\n„groß“,x', 'windows-1252')))[0][2]).toBe('„groß“')
  })

  test('Windows-1252 whose first accent comes late', async () => {
    const warnings: string[] = []
    const content = iconv.encode(`source,output\n${'plain words,more words\n'.repeat(20_000)}Größe,x\n`, 'windows-1252')
    expect((await read(content, 'a.csv', { onWarning: (warning) => warnings.push(warning) })).at(-1)?.[2]).toBe('Größe')
    expect(warnings).toEqual([expect.stringContaining('a.csv is not UTF-8, and was read as Windows-1252.')])
  })
})

describe('columns', () => {
  test('unknown headers are listed, and can be mapped', async () => {
    const content = '标题\n原文,改写\n你好,您好\n再见,再会\n'
    await expect(read(content)).rejects.toThrow('no column is recognised as the source. The columns are "原文", "改写"')
    const [first] = await read(content, 'a.csv', { columns: { source: '原文', output: '改写' } })
    expect(first).toEqual(['1', 'system', '你好', '您好'])
  })

  test('the advice names a flag on the command line only', async () => {
    await expect(read('a,output\nx,y')).rejects.toMatchObject({
      message: expect.stringMatching(/"output"\. Choose it in the upload form\.$/),
      commandMessage: expect.stringMatching(/"output"\. Choose it with --column source=HEADER\.$/),
    })
  })

  test('several columns of text may be systems, and the advice says so', async () => {
    await expect(read('source,genre,t5,$(big) model\nIt rains.,news,Rain falls.,It is wet.')).rejects.toMatchObject({
      message: expect.stringContaining('a column for each system'),
      commandMessage: expect.stringContaining(`--systems 't5,$(big) model'.`),
    })
  })

  test('without items, the outputs of one source share a number', async () => {
    const rows = await read('system,source,output\na,One,x\na,Two,y\nb,One,z')
    expect(rows.map(([item]) => item)).toEqual(['1', '2', '1'])
  })

  test('an empty mapping sets a recognised column aside', async () => {
    expect(await read('id,source,output\n9,a,b', 'a.csv', { columns: { item: '' } })).toEqual([
      ['1', 'system', 'a', 'b'],
    ])
  })

  test('a mapping that names no role or no column is refused', async () => {
    await expect(read(clean, 'a.csv', { columns: { target: 'x' } })).rejects.toThrow('"target" is not a role')
    await expect(read(clean, 'a.csv', { columns: { output: 'x' } })).rejects.toThrow('there is no column "x"')
  })
})

describe('a fault is named with its line', () => {
  const mixed = Buffer.concat([
    Buffer.from(`source,output\nGröße,Maß\n${'plain words,more words\n'.repeat(50_000)}`),
    iconv.encode('Größe,x\n', 'windows-1252'),
  ])
  const good = '{"source":"a","output":"b"}'
  test.each<[string | Uint8Array, string]>([
    ['', 'f: the file is empty'],
    ['source,output\n', 'f: there are no pairs'],
    ['source,output\na,b\nc\0,d', 'f, line 3: the source holds a NUL'],
    [`${good}\n{"source":"a","output":"cut \\ud83d"}`, 'f, line 2: the output holds half of a surrogate pair'],
    [mixed, 'f, line 50003: the source holds bytes that are no character'],
    ['source,output\na,b\nOne, two,c\n', 'f, line 3: the row has 3 cells, but the header has 2'],
    ['source,output\na,b\nc\n', 'f, line 3: the row has 1 cell'],
    ['source,output\na,b\n"never closed,c\nd,e\n', 'f, line 3: a quotation mark opens a cell and is never closed'],
    ['source,output\n"open,b\nsaid "x" then,d\n', 'f, line 2: a quotation mark opens a cell and is never closed'],
    ['source,output\n,b', 'f, line 2: the source is empty'],
    ['item,source,output\n1,a,b\n,c,d', 'f, line 3: the item is empty'],
    ['source,target,prediction\na,b,c', 'more than one column could be the output: "target", "prediction"'],
    ['source,output,output\na,b,c', 'Rename one'],
    [`${good}\n\n{"source": "a"}`, 'f, line 3: the record has no "output"'],
    [`${good}\n{"source": "a", oops}`, 'f, line 2: this is not valid JSON'],
    [`[\n${good},\n{"source": "a`, 'f, line 3: the JSON array never ends'],
    [`${good}\n{"source":"a","output":"b","x":${'['.repeat(70)}${']'.repeat(70)}}`, 'nested more than 64 levels'],
    [`source,output\na,${'x'.repeat(limits.textCharacters + 1)}`, 'f, line 2: the output has 1,000,001 characters'],
    [gzipSync(clean).subarray(0, 40), 'f: it is damaged or cut short'],
    ['%PDF-1.7 and so on', 'f: this is a PDF'],
    ['<!DOCTYPE html><title>Sign in</title>', 'f: this is a web page'],
  ])('case %#', async (content, message) => {
    await expect(read(content, 'f')).rejects.toMatchObject({
      name: 'ParaPanelError',
      message: expect.stringContaining(message),
    })
  })

  test('a named encoding reads what is not detected', async () => {
    const content = iconv.encode('source,output\nПривет мир,Здравствуй\n', 'windows-1251')
    expect((await read(content, 'a.csv', { encoding: 'windows-1251' }))[0][2]).toBe('Привет мир')
  })

  test('a path that does not exist', async () => {
    await expect(collect(readPairs('no/such.csv'))).rejects.toThrow('no/such.csv: there is no such file.')
  })
})

describe('line-aligned text', () => {
  const sources = () => upload('src.txt', 'One.\nTwo.\nThree.\n')

  test('names each system after its file, and keeps an empty output in its place', async () => {
    const pairs = await collect(readAlignedPairs(sources(), [upload('runs/sow.txt', 'Eins.\n\nDrei.\n\n')]))
    expect(pairs.map(({ item, system, output }) => [item, system, output])).toEqual([
      ['1', 'sow', 'Eins.'],
      ['2', 'sow', ''],
      ['3', 'sow', 'Drei.'],
    ])
  })

  test('refuses files of different lengths, with both counts', async () => {
    await expect(collect(readAlignedPairs(sources(), [upload('out.txt', 'Eins.\n')]))).rejects.toThrow(
      'src.txt has 3 lines, but out.txt has 1 line.',
    )
  })
})
