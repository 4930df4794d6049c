/** Which tests are discoveries, with false ones held to a share of `rate` however the tests depend on each other (2001). */
export function benjaminiYekutieli(pValues: number[], rate: number): boolean[] {
  const tests = pValues.length
  const harmonic = pValues.reduce((sum, _, at) => sum + 1 / (at + 1), 0)
  const highest = pValues.toSorted((a, b) => a - b).findLast((p, at) => p <= (rate * (at + 1)) / (tests * harmonic))
  return pValues.map((p) => highest !== undefined && p <= highest)
}
