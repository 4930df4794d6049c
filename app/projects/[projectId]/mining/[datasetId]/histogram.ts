export type Column = (number | null)[]

/** The span of a histogram and of its sliders, in round steps. */
export interface Axis {
  low: number
  high: number
  step: number
  digits: number
}

export interface Bin {
  /** All pairs with such a score. */
  all: number
  /** Those that pass every cut. */
  kept: number
}

/** About 40 steps of 1, 2 or 5 times a power of ten. With an open-ended score, the top hundredth may lie beyond. */
export function axisOf(column: Column, openEnded: boolean): Axis | undefined {
  const values = Float64Array.from(column.filter((value) => value !== null)).sort()
  if (values.length === 0) return undefined
  const top = values[Math.ceil((values.length - 1) * (openEnded ? 0.99 : 1))]
  const rough = (top - values[0] || Math.abs(top) || 1) / 50
  const power = Math.floor(Math.log10(rough))
  const step = [1, 2, 5, 10].map((factor) => factor * 10 ** power).find((candidate) => candidate >= rough * 0.999)!
  const digits = Math.max(0, -Math.floor(Math.log10(step) + 1e-9))
  const round = (steps: number) => Number((steps * step).toFixed(digits))
  const last = Math.ceil(top / step - 1e-9)
  return { low: round(Math.min(Math.floor(values[0] / step + 1e-9), last - 1)), high: round(last), step, digits }
}

export function countBins(column: Column, passing: Uint8Array, { low, high, step }: Axis): Bin[] {
  const bins = Array.from({ length: Math.round((high - low) / step) }, () => ({ all: 0, kept: 0 }))
  column.forEach((value, at) => {
    if (value === null) return
    const bin = bins[Math.max(0, Math.min(bins.length - 1, Math.floor((value - low) / step + 1e-9)))]
    bin.all++
    bin.kept += passing[at] ?? 0
  })
  return bins
}
