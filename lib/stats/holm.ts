/** Holm's step-down correction (1979): p-values, in the order given, that hold for the whole family of tests. */
export function holm(pValues: number[]): number[] {
  const order = pValues.map((_, index) => index).sort((a, b) => pValues[a] - pValues[b])
  const adjusted = [...pValues]
  let highest = 0
  order.forEach((index, step) => {
    highest = Math.max(highest, Math.min(1, (pValues.length - step) * pValues[index]))
    adjusted[index] = highest
  })
  return adjusted
}
