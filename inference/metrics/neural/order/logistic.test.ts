import { expect, it } from 'vitest'
import { seededRandom } from '@/core/random'
import { logisticRegression, sigmoid } from './logistic'

it('recovers the model behind its labels, whatever the scale of the features', () => {
  const random = seededRandom('logistic')
  const examples = Array.from({ length: 20_000 }, () => {
    const features = Float32Array.of(100 * random(), random() / 10, 7)
    return { features, label: random() < sigmoid(0.04 * features[0] - 30 * features[1] - 1) ? 1 : -1 }
  })
  const { weights, bias } = logisticRegression(examples)(0)
  expect([weights[0] / 0.04, weights[1] / -30, bias / -1].map((ratio) => Math.abs(ratio - 1) < 0.1)).toEqual([
    true,
    true,
    true,
  ])
  expect(weights[2]).toBe(0)
})

it('keeps weights finite on separable data, and smaller under a larger penalty', () => {
  const fit = logisticRegression([-2, -1, 1, 2].map((x) => ({ features: Float32Array.of(x), label: Math.sign(x) })))
  const [weak, strong] = [0.01, 1].map((penalty) => fit(penalty).weights[0])
  expect(strong).toBeGreaterThan(0)
  expect(weak).toBeGreaterThan(strong)
  expect(weak).toBeLessThan(10)
})
