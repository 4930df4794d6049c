import { readFileSync } from 'node:fs'
import { parse } from 'csv-parse/sync'
import { describe, expect, it } from 'vitest'
import { lacks, sharedPath } from '@/scripts/dev/testing/needs'
import type { Models } from '../../models/models'
import { scorePairs } from '../score-pairs'

/** Scores by the rules alone, which need no download. */
async function scoreFile(name: string, lang: string) {
  const rows = parse<Record<'item' | 'system' | 'source' | 'output', string>>(
    readFileSync(sharedPath('data/pairs', name)),
    { columns: true },
  )
  const request = { name: 'fcs-fuzzy', options: { model: 'none' } }
  const { pairs } = await scorePairs(rows, [request], { lang, models: {} as Models })
  return pairs.map(({ item, system, scores }) => ({ item, system, score: scores['fcs-fuzzy']! }))
}

describe.skipIf(await lacks('shared'))('fcs-fuzzy on public data', () => {
  it("finds the changed facts of the paper's Table 1", async () => {
    const faulted = (await scoreFile('paper-table-1-de.csv', 'de'))
      .filter(({ score }) => score < 1)
      .map(({ item }) => item)
    // Rows 6 and 9 negate in an idiom, which is a known false alarm.
    expect(faulted).toEqual(['3', '6', '8', '9', '10'])
  })

  it('scores edited numbers and negations below the faithful output', async () => {
    const pairs = await scoreFile('meaning-edits-en.csv', 'en')
    const faithful = new Map(
      pairs.filter(({ system }) => system === 'faithful').map(({ item, score }) => [item, score]),
    )
    const caught = (edit: string) => {
      const edited = pairs.filter(({ system }) => system === edit)
      return edited.filter(({ item, score }) => score < faithful.get(item)!).length / edited.length
    }
    expect(caught('numbers_replaced')).toBeGreaterThan(0.9)
    expect(caught('negation')).toBeGreaterThan(0.8)
    expect([...faithful.values()].filter((score) => score < 1).length / faithful.size).toBeLessThan(0.25)
  })
})
