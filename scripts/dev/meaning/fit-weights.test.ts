import { mean } from 'simple-statistics'
import { expect, it } from 'vitest'
import { seededRandom } from '@/core/random'
import { combine, type Signals } from '@/inference/metrics/meaning/signals'
import fitted from '@/inference/metrics/meaning/weights.json'
import { fitWeights } from './fit-weights'

const random = seededRandom('fit-weights')
const drawn = () => Object.fromEntries(Object.keys(fitted.english.weights).map((name) => [name, random()])) as Signals
const setOf = (rated: boolean, rate: (signals: Signals) => number) => ({
  rated,
  examples: Array.from({ length: 300 }, drawn).map((signals) => ({ signals, kept: rate(signals) })),
})

it('favours the signal that ratings follow, gives none a negative weight, and takes its level from ratings alone', () => {
  const rated = setOf(true, ({ cosine, factsKept }) => 0.7 + 0.3 * cosine - 0.2 * factsKept)
  const fit = fitWeights([rated, setOf(false, ({ cosine }) => Number(cosine > 0.9))])
  expect(fit.weights.cosine).toBeGreaterThan(3 * fit.weights.bertScore)
  expect(fit.weights.factsKept).toBe(0)
  expect(mean(rated.examples.map(({ signals, kept }) => combine(signals, fit) - kept))).toBeCloseTo(0, 2)
})
