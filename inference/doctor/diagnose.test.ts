import { expect, it } from 'vitest'
import { compareRun, reportOn } from './diagnose'

const run = (...values: number[]) => ({ family: 'T5', values, milliseconds: 2 })

it('passes a device whose numbers differ from the CPU’s only by rounding', () => {
  const check = compareRun(run(7, -1.00001), run(7, -1))
  expect(check).toMatchObject({ passed: true, difference: expect.closeTo(1e-5, 8) })
  expect(reportOn('cuda', { usable: true }, [check])).toMatchObject({ usable: true, reason: null })
})

it.each([
  [run(7, -1.004), /differs from the CPU by 0.0040/],
  [run(7, NaN), /not finite/],
  [run(7, 8, -1), /other tokens/],
  [{ family: 'T5', error: 'No kernel.' }, /No kernel/],
])('calls a device unusable that opens but computes wrongly: %j', (found, cause) => {
  const checks = [compareRun(run(1), run(1)), compareRun(found, run(7, -1))]
  const { usable, reason } = reportOn('cuda', { usable: true }, checks)
  expect(usable).toBe(false)
  expect(reason).toMatch(/^1 of 2 checks failed. T5: /)
  expect(reason).toMatch(cause)
})
