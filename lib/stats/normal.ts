import cdf from '@stdlib/stats-base-dists-normal-cdf'
import quantile from '@stdlib/stats-base-dists-normal-quantile'

/** The standard normal distribution function. */
export const normalCdf = (z: number): number => cdf(z, 0, 1)

export const normalQuantile = (p: number): number => quantile(p, 0, 1)
