import { bisect, errorFunction } from 'simple-statistics'

/** The standard normal distribution function, to about seven places. */
export const normalCdf = (z: number): number => (1 + errorFunction(z / Math.SQRT2)) / 2

export const normalQuantile = (p: number): number => bisect((z) => normalCdf(z) - p, -9, 9.5, 100, 1e-9)
