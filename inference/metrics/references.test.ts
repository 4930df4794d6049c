import { readFileSync } from 'node:fs'
import { gunzipSync } from 'node:zlib'
import { parse } from 'csv-parse/sync'
import { expect, test } from 'vitest'
import { lacks, sharedPath } from '@/scripts/dev/testing/needs'
import type { Models } from '../models/models'
import fixtures from './lexical/fixtures/references.json'
import { quickMetrics } from './list'
import { prepareMetric } from './prepare-metric'
import { scorePairs } from './score-pairs'

const NAMES = ['bleu', 'chrf', 'ter', 'ibleu', 'sari']
const score = (pairs, lang = 'en', names = NAMES) =>
  scorePairs(
    pairs,
    names.map((name) => ({ name })),
    { lang, models: {} as Models },
  )
const close = (scores, digits) =>
  Object.fromEntries(Object.entries<number>(scores).map(([name, value]) => [name, expect.closeTo(value, digits)]))

test.each(fixtures)(
  'every pair and the system agree with sacreBLEU on $name texts',
  async ({ lang, pairs, each, all }) => {
    const scored = await score(pairs, lang)
    expect(scored.pairs.map(({ scores }) => scores)).toMatchObject(each.map((scores) => close(scores, 8)))
    expect(scored.systems[0].scores).toMatchObject(close(all, 8))
  },
)

test.skipIf(await lacks('shared'))('four systems on ASSET agree with sacreBLEU and EASSE', async () => {
  const file = 'asset-references.csv.gz'
  const expected = JSON.parse(readFileSync(sharedPath('reference/reference-scores.json'), 'utf8'))[file]
  const rows = parse<Record<string, string>>(gunzipSync(readFileSync(sharedPath('data/pairs', file))), {
    columns: true,
  })
  const { systems } = await score(
    rows.map(({ item: _, system, source, output, ...rest }) => ({
      system,
      source,
      output,
      references: Object.values(rest),
    })),
  )
  expect(systems).toHaveLength(4)
  for (const { system, scores } of systems) expect(scores, system).toEqual(close(expected[system], 5))
})

const pair = { source: 'The shop shut at noon.', output: 'The store closed at noon.' }

test('a pair without references has no score, and does not count for its system', async () => {
  const { pairs, systems } = await score([pair, { ...pair, references: [' '] }, { ...pair, references: [pair.output] }])
  for (const name of NAMES) {
    expect(pairs.map(({ notes }) => notes[name])).toEqual([...Array(2).fill('The source has no reference.'), undefined])
    expect(pairs.map(({ scores }) => scores[name])).toEqual([null, null, expect.closeTo(systems[0].scores[name]!, 9)])
  }
})

test('one pair with other references gets another score', async () => {
  const pairs = [[pair.output], ['Nothing alike'], [pair.output]].map((references) => ({ ...pair, references }))
  expect((await score(pairs)).pairs.map(({ scores }) => scores.bleu)).toEqual([100, 0, 100])
})

test('the signature has the number of references where that is known', async () => {
  const signed = async (...counts) =>
    (await score(counts.map((count) => ({ ...pair, references: Array(count).fill('Shut.') })))).signatures.bleu
  expect(await signed(2, 0, 2)).toBe('bleu|v:1|case:mixed|eff:pairs|nrefs:2|smooth:exp|tok:13a')
  expect(await signed(2, 1, 2)).toContain('|nrefs:var|')
  const { signature, uses } = await prepareMetric({ name: 'bleu' }, { lang: 'en', models: {} as Models })
  expect([signature.includes('nrefs'), uses.references]).toEqual([false, true])
})

test('references are lower-cased and composed along with the other texts', async () => {
  const pairs = [{ source: 'x', output: 'Die Tür ist zu.', references: ['DIE Tu\u0308r ist zu.'] }]
  const scored = await scorePairs(pairs, [{ name: 'bleu' }], { lang: 'de', lowerTokenized: true, models: {} as Models })
  expect(scored.pairs[0].scores.bleu).toBeCloseTo(100)
})

test('TER counts Chinese characters, and the script is judged by the references', async () => {
  const translated = [{ source: 'He came in the year 2019.', output: '他于2019年来。', references: ['他在2019年来。'] }]
  const chinese = await score(translated, 'zh')
  expect(chinese.signatures.ter).toContain('seg:char')
  expect(chinese.pairs[0].scores.ter).toBeCloseTo(100 / 6)
  expect(chinese.pairs[0].notes).toEqual({})
  expect(Object.keys((await score(translated, 'en')).pairs[0].notes)).toEqual(['bleu', 'ter', 'ibleu', 'sari'])
  expect((await score([{ ...pair, references: [pair.source] }], 'ja')).pairs[0].notes.bleu).toContain(
    'not in the script',
  )
})

test('the metrics of references run unasked only where there are references', () => {
  const [without, all] = [false, true].map((references) => quickMetrics({ references }).map(({ name }) => name))
  expect(all.filter((name) => !without.includes(name))).toEqual(NAMES)
})
