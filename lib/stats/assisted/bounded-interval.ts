import type { Interval } from '../estimate'

/** The usual rule of thumb for when a share is no longer near enough to normal, taken on the safe side. */
const FEW_EVENTS = 20

/**
 * Student's interval of a mean on a scale, widened where the mean lies close to one end. A system that nearly always
 * gets the top rating looks surer the fewer of its failures were drawn, so there the interval is made to contain
 * Wilson's, for a share with the same standard error.
 */
export function boundedInterval(
  mean: number,
  error: number,
  t: number,
  sources: number,
  [min, max]: Interval,
): Interval {
  const student: Interval = [mean - t * error, mean + t * error]
  const length = max - min
  if (!(length > 0 && Number.isFinite(length))) return student
  const share = Math.min(1, Math.max(0, (mean - min) / length))
  const n = Math.max(sources, error > 1e-9 ? (share * (1 - share)) / (error / length) ** 2 : 0)
  if (n * Math.min(share, 1 - share) >= FEW_EVENTS) return student
  const [centre, reach] = [share + t ** 2 / (2 * n), t * Math.sqrt((share * (1 - share)) / n + (t / (2 * n)) ** 2)]
  const [low, high] = [centre - reach, centre + reach].map((end) => min + (length * end) / (1 + t ** 2 / n))
  return [Math.min(student[0], low), Math.max(student[1], high)]
}
