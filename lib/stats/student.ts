import cdf from '@stdlib/stats-base-dists-t-cdf'
import quantile from '@stdlib/stats-base-dists-t-quantile'

/** The chance that Student's t with `df` degrees of freedom lies further from zero than `t`. */
export const studentTwoSided = (t: number, df: number): number => 2 * cdf(-Math.abs(t), df)

export const studentQuantile = (p: number, df: number): number => quantile(p, df)

/** The chance that it lies below `t`. */
export const studentCdf = (t: number, df: number): number => cdf(t, df)
