import { readFileSync } from 'node:fs'
import { parse } from 'csv-parse/sync'
import { describe, expect, it } from 'vitest'
import { lacks, sharedPath } from '@/scripts/dev/testing/needs'
import type { Models } from '../../models/models'
import { scorePairs } from '../score-pairs'

type Scores = Record<string, Record<string, number>>

describe.skipIf(await lacks('shared'))('against sacreBLEU, jiwer and rouge-score', () => {
  it('every pair and system agrees to 1e-5', async () => {
    const reference: { pairs: Scores; systems: Scores } = JSON.parse(
      readFileSync(sharedPath('reference/lexical-scores.json'), 'utf8'),
    )
    const rows = parse<Record<'item' | 'system' | 'source' | 'output', string>>(
      readFileSync(sharedPath('reference/lexical-pairs.csv')),
      { columns: true },
    )
    const requests = Object.keys(reference.pairs[0]).map((name) => ({ name }))
    const { pairs, systems } = await scorePairs(rows, requests, { lang: 'en', models: {} as Models })

    const close = (scores: Record<string, number>) =>
      Object.fromEntries(Object.entries(scores).map(([name, value]) => [name, expect.closeTo(value, 5)]))
    expect(pairs).toHaveLength(Object.keys(reference.pairs).length)
    for (const { item, scores } of pairs) expect(scores, `item ${item}`).toEqual(close(reference.pairs[item]))
    expect(systems).toHaveLength(Object.keys(reference.systems).length)
    for (const { system, scores } of systems) expect(scores, system).toMatchObject(close(reference.systems[system]))
  })
})
