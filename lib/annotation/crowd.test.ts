import { afterEach, expect, test, vi } from 'vitest'
import { useTestDatabase } from '@/scripts/dev/testing/database'
import { getProgress } from './get-progress'
import { rows, setUpStudy } from './testing/set-up-study'
import { outcomeSeen, simulateCrowd } from './testing/simulate-crowd'

useTestDatabase()
afterEach(() => vi.useRealTimers())

const QUOTA = 20
const codes = { completed: 'DONE', 'turned-away': 'FULL' }
const usual = {
  quota: QUOTA,
  consent: 'We store your ratings.',
  practice: [{ output: 'A practice text.', expect: [{ criterion: 'coherence', min: 2, max: 4 }] }],
  practiceToPass: 1,
  recruitment: { completionCode: 'DONE', screenedOutCode: 'OUT', turnedAwayCode: 'FULL' },
}

// With CROWD_SEEDS set, this is the run behind the figures in docs/measurements.md.
const seeds = Array.from({ length: Number(process.env.CROWD_SEEDS ?? 1) }, (_, index) => index + 1)
const sources = Number(process.env.CROWD_SOURCES ?? 25)
const cases = [
  ...seeds.flatMap((seed) => ['slow', 'rush'].map((arrival) => ({ arrival, seed, design: 'full' }))),
  { arrival: 'rush', seed: 1, design: 'lean' },
]

test.each(cases)(
  'a simulated crowd ($arrival, $design design, seed $seed) finishes a study with few paid people, and true outcomes',
  async ({ arrival, seed, design }) => {
    const lean = design === 'lean' ? { lean: { share: 0.2 }, sample: { size: 50 } } : { sample: { size: sources } }
    const study = await setUpStudy(rows(lean.sample.size, 3), 'document', { ...usual, ...lean, seed })
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() })
    const people = await simulateCrowd(study, QUOTA, { seed, arrival, setClock: (time) => vi.setSystemTime(time) })

    const { parts, toRecruit, shortfalls } = await getProgress(study.actor, study.key)
    expect({ toRecruit, shortfalls }).toEqual({ toRecruit: 0, shortfalls: [] })
    const ideal = parts.reduce((sum, { seats }) => sum + seats, 0) / QUOTA
    const paid = people.filter(({ outcome }) => outcome === 'completed')
    if (process.env.CROWD_SEEDS) {
      const screens = paid.map(({ step }) => step.done).sort((a, b) => a - b)
      const left = people.filter(({ dropsOut }) => dropsOut).length
      console.log(
        JSON.stringify({ arrival, design, seed, ideal, came: people.length, left, paid: paid.length, screens }),
      )
    }
    expect(paid.length).toBeLessThanOrEqual(1.15 * ideal)
    expect(people.map(({ outcome }) => outcome)).toEqual(people.map(outcomeSeen))
    for (const { step, outcome, answers } of people.filter(({ dropsOut }) => !dropsOut)) {
      expect(step.completion.code).toBe(codes[outcome])
      expect(outcome).toBe(answers > 0 ? 'completed' : 'turned-away')
    }
  },
  600_000,
)
