import type { Weights } from './estimate'

/**
 * Most statistics depend on the data only through a few sums. This adds up each source's share of them once, so that
 * a resample costs one multiplication per share, however many ratings lie behind it.
 *
 * `fill` is called for each source and adds to numbered slots. The function returned gives every slot's total under
 * some weights, in an array that its next call overwrites.
 */
export function sourceSums(
  sources: number,
  fill: (source: number, add: (slot: number, amount: number) => void) => void,
  leastSlots = 0,
): (weights: Weights) => Float64Array {
  const first = new Int32Array(sources + 1)
  const slots: number[] = []
  const amounts: number[] = []
  const latestShare = new Map<number, number>()
  let size = leastSlots
  for (let source = 0; source < sources; source++) {
    fill(source, (slot, amount) => {
      const share = latestShare.get(slot) ?? -1
      if (share >= first[source]) {
        amounts[share] += amount
      } else {
        latestShare.set(slot, slots.length)
        slots.push(slot)
        amounts.push(amount)
        size = Math.max(size, slot + 1)
      }
    })
    first[source + 1] = slots.length
  }
  return weightedTotals(first, Int32Array.from(slots), Float64Array.from(amounts), new Float64Array(size))
}

// Apart from the function above, so that the closure does not keep its growable arrays alive.
function weightedTotals(first: Int32Array, slots: Int32Array, amounts: Float64Array, totals: Float64Array) {
  return (weights: Weights) => {
    totals.fill(0)
    for (let source = 0; source + 1 < first.length; source++) {
      const weight = weights[source]
      if (weight === 0) continue
      for (let share = first[source], end = first[source + 1]; share < end; share++) {
        totals[slots[share]] += weight * amounts[share]
      }
    }
    return totals
  }
}
