import { readFileSync } from 'node:fs'
import path from 'node:path'
import { parse } from 'csv-parse/sync'
import { describe, expect, it } from 'vitest'
import { lacks, sharedPath } from '@/scripts/dev/testing/needs'
import type { Models } from '../../models/models'
import { scorePairs } from '../score-pairs'

type Scores = Record<string, Record<string, number>>

async function expectReference(pairsFile: string, scoresFile: string, digits: number) {
  const reference: { pairs: Scores; systems: Scores } = JSON.parse(readFileSync(scoresFile, 'utf8'))
  const rows = parse<Record<'item' | 'system' | 'source' | 'output', string>>(readFileSync(pairsFile), {
    columns: true,
  })
  const requests = Object.keys(Object.values(reference.pairs)[0]).map((name) => ({ name }))
  const { pairs, systems } = await scorePairs(rows, requests, { lang: 'en', models: {} as Models })

  const close = (scores: Record<string, number>) =>
    Object.fromEntries(Object.entries(scores).map(([name, value]) => [name, expect.closeTo(value, digits)]))
  expect(pairs).toHaveLength(Object.keys(reference.pairs).length)
  for (const { item, scores } of pairs) expect.soft(scores, `item ${item}`).toEqual(close(reference.pairs[item]))
  expect(systems).toHaveLength(Object.keys(reference.systems).length)
  for (const { system, scores } of systems) expect(scores, system).toMatchObject(close(reference.systems[system]))
}

const noShared = await lacks('shared')

describe('every pair and system agrees with sacreBLEU, jiwer and rouge-score', () => {
  const fixture = (name: string) => path.join(import.meta.dirname, 'fixtures', name)

  it('on invented texts that try each rule', () => expectReference(fixture('pairs.csv'), fixture('scores.json'), 8))

  it.skipIf(noShared)('on public data', () =>
    expectReference(sharedPath('reference/lexical-pairs.csv'), sharedPath('reference/lexical-scores.json'), 5),
  )
})
