import { bisect, gammaln } from 'simple-statistics'

/** The chance that Student's t with `df` degrees of freedom lies further from zero than `t`. */
export function studentTwoSided(t: number, df: number): number {
  return incompleteBeta(df / (df + t * t), df / 2, 0.5)
}

const quantiles = new Map<string, number>()

/** The quantile of Student's t, for p above a half. Remembered, as every interval of an analysis asks for one. */
export function studentQuantile(p: number, df: number): number {
  const key = `${p} ${df}`
  if (quantiles.size > 1000) quantiles.clear()
  if (!quantiles.has(key)) {
    const excess = (t: number) => 2 * (1 - p) - studentTwoSided(t, df)
    quantiles.set(key, bisect(excess, 0, 1e6, 200, 1e-10))
  }
  return quantiles.get(key)!
}

/** The regularised incomplete beta function, by its continued fraction (DLMF 8.17.22) and Lentz's method. */
function incompleteBeta(x: number, a: number, b: number): number {
  if (x <= 0 || x >= 1) return x <= 0 ? 0 : 1
  if (x > (a + 1) / (a + b + 2)) return 1 - incompleteBeta(1 - x, b, a)
  const nonZero = (value: number) => value || Number.MIN_VALUE
  let [fraction, numerator, denominator] = [1, 1, 0]
  for (let step = 1; step < 10_000; step++) {
    const m = Math.floor(step / 2)
    const term = ((step % 2 ? -(a + m) * (a + b + m) : m * (b - m)) * x) / ((a + step - 1) * (a + step))
    denominator = 1 / nonZero(1 + term * denominator)
    numerator = nonZero(1 + term / numerator)
    fraction *= numerator * denominator
    if (Math.abs(numerator * denominator - 1) < 1e-14) break
  }
  const front = a * Math.log(x) + b * Math.log1p(-x) + gammaln(a + b) - gammaln(a) - gammaln(b)
  return Math.exp(front) / (a * fraction)
}
