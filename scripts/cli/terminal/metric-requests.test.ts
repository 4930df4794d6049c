import { expect, it } from 'vitest'
import { metricRequests } from './metric-requests'

it('passes a model on to the metrics that are built on it, and types options', () => {
  const flags = { model: { bertscore: 'a', parascore: 'b' }, option: { 'grammar.style': 'yes' } }
  expect(
    metricRequests(['bertscore-rescaled', 'parascore', 'cosine', 'grammar'], flags).map(({ options }) => options),
  ).toEqual([{ model: 'a' }, { model: 'b' }, {}, { style: true }])
})

it('refuses a model for a metric that is not scored', () => {
  expect(() => metricRequests(['rouge-1'], { model: { cosine: 'a' } })).toThrow(/"cosine"/)
})
