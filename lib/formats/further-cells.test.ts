import { describe, expect, test } from 'vitest'
import { extraLimits } from './extra-columns'
import { readAlignedPairs } from './read-aligned'
import { type PairOptions, readPairs } from './read-pairs'
import { referenceLimits } from './references'
import { collect, upload } from './testing/uploads'

const records = (content: string, options?: PairOptions) => collect(readPairs(upload('f', content), options))
const first = async (...args: Parameters<typeof records>) => (await records(...args))[0]
const json = (fields: object) => JSON.stringify({ source: 'S', output: 'O', ...fields })
const [ONE, TWO] = ['The shop shut at noon.', 'It closed at twelve today.']

describe('references', () => {
  test.each([
    'reference,reference2',
    'Reference 1,Reference 2',
    'ref_0,ref_1',
    'refA,ref-B',
    'reference,reference',
    'reference,reference.1',
    'gold,human_reference',
  ])('under the headers %s', async (headers) => {
    const { references, columns } = await first(`source,output,${headers}\nS,O,${ONE},${TWO}`)
    expect([references, columns]).toEqual([[ONE, TWO], undefined])
  })

  test.each([
    [json({ references: [ONE, ' ', null, TWO] }), [ONE, TWO]],
    [json({ references: [ONE] }), [ONE]],
    [json({ references: [] }), []],
    [`source\toutput\treferences\nS\tO\t['${ONE}', "It's shut."]`, [ONE, "It's shut."]],
    [`source,output,references\nS,O,"[""${ONE}"", ""${TWO}""]"`, [ONE, TWO]],
    ['source,output,reference\nS,O,[Laughter] Yes.', ['[Laughter] Yes.']],
    [`source,output,reference,reference2\nS,O,,${TWO}`, [TWO]],
  ])('in %s', async (content, expected) => {
    expect((await first(content)).references).toEqual(expected)
  })

  test('ids, addresses and labels are none, whatever their column is called', async () => {
    const { references, columns } = await first(
      'source,output,ref,reference,gold,ref_id\nS,O,17,https://a.example,neutral,x',
    )
    expect([references, Object.keys(columns!)]).toEqual([undefined, ['ref', 'reference', 'gold', 'ref_id']])
  })

  test('can be chosen by name or position, or set aside', async () => {
    const content = `source,output,simple,reference\nS,O,${ONE},${TWO}`
    expect(await first(content, { columns: { reference: 'simple' } })).toMatchObject({
      references: [ONE],
      columns: { reference: TWO },
    })
    expect((await first(content, { columns: { reference: '#4', reference2: '#3' } })).references).toEqual([TWO, ONE])
    expect((await first(content, { columns: { reference: '' } })).references).toBeUndefined()
    await expect(first(content, { columns: { reference: 'gone' } })).rejects.toThrow('there is no column "gone"')
  })

  test('belong to each system of a row', async () => {
    const pairs = await records(`source,t5,bart,reference\nS,a,b,${ONE}`, { systems: ['t5', 'bart'] })
    expect(pairs).toMatchObject(['t5', 'bart'].map((system) => ({ system, references: [ONE] })))
  })

  test.each([
    [json({ references: Array(referenceLimits.count + 1).fill('a') }), 'line 1: there are 101 references'],
    [json({ references: ['a', 'b'].map((letter) => letter.repeat(600_000)) }), 'characters together'],
    [json({ references: ['a', 'b\0'] }), 'a reference holds a NUL'],
    ['source\toutput\treferences\nS\tO\t["one", "cut', 'line 2: the list of references is damaged'],
  ])('are refused with their line, case %#', async (content, message) => {
    await expect(records(content)).rejects.toThrow(message)
  })

  test('come from line-aligned files, where an empty line is none', async () => {
    const read = (...references: string[]) =>
      collect(
        readAlignedPairs(upload('s', 'S1\nS2\n'), [upload('o', 'O1\nO2\n')], {
          references: references.map((content) => upload('r', content)),
        }),
      )
    expect((await read('a\nb\n', '\nc\n')).map(({ references }) => references)).toEqual([['a'], ['b', 'c']])
    await expect(read('a\n')).rejects.toThrow('s has 2 lines, but r has 1 line.')
  })
})

describe('extra columns', () => {
  test('keep their names and their cells that are not empty', async () => {
    const { columns } = await first(
      'Unnamed: 0,source,output,topic,topic,note,__proto__,columns.level\n0,S,O, a ,b,,c,B1',
    )
    expect(Object.entries(columns!)).toEqual([
      ['topic', 'a'],
      ['topic 2', 'b'],
      ['__proto__', 'c'],
      ['level', 'B1'],
    ])
  })

  test('do not include the provenance that generate prints', async () => {
    const provenance = { sourceSentences: ['S'], outputSentences: ['O'], origins: [[0]] }
    expect((await first(json({ provenance, topic: 'a' }))).columns).toEqual({ topic: 'a' })
  })

  test('beyond a limit are left out with one warning, and the pair is kept', async () => {
    const warnings: string[] = []
    const wide = Object.fromEntries(Array.from({ length: extraLimits.columns }, (_, at) => [`c${at}`, 'x']))
    const row = json({ page: 'x'.repeat(extraLimits.cellCharacters + 1), ...wide })
    const pairs = await records(`${row}\n${row}`, { onWarning: (warning) => warnings.push(warning) })
    expect(pairs.map(({ columns }) => Object.keys(columns!).length)).toEqual([99, 99])
    expect(warnings).toEqual([
      expect.stringContaining('"c99" and those after it'),
      expect.stringContaining('line 1: the "page"'),
    ])
  })
})

describe('own scores', () => {
  const content = 'source;output;COMET;note\nS;a;0,5;x\nS;b;NA;y\nS;c;;z'

  test('are numbers, or missing', async () => {
    const pairs = await records(content, { scores: ['comet'] })
    expect(pairs.map(({ scores }) => scores)).toEqual([{ COMET: 0.5 }, {}, {}])
    expect(pairs[0].columns).toEqual({ note: 'x' })
  })

  test.each([
    ['note', 'line 2: the "note" "x" is not a number'],
    ['bleurt', 'there is no column "bleurt"'],
    ['output', 'has another role'],
  ])('cannot be in %s', async (header, message) => {
    await expect(records(content, { scores: [header] })).rejects.toThrow(message)
  })
})
