import { ParaPanelError } from '@/core/error'
import { floatTensor, intTensor, isOutOfMemory } from './ort'

export interface Batching<Item, Result> {
  /** An item's tokens. */
  length(item: Item): number
  /** The most tokens in a batch, padding included. A longer item runs alone. */
  budget: number
  /** One result per item. The longest item comes first. */
  run(batch: Item[]): Promise<Result[]>
}

/** Runs items in batches of similar length, and gives the results in the items' order. Halves a batch that does not fit. */
export async function inBatches<Item, Result>(items: Item[], batching: Batching<Item, Result>): Promise<Result[]> {
  const lengths = items.map((item) => Math.max(1, batching.length(item)))
  // Longest first, so that the first batch sets the peak of memory and the others reuse it.
  const order = [...items.keys()].sort((a, b) => lengths[b] - lengths[a])
  const results = new Array<Result>(items.length)
  let { budget } = batching
  for (let start = 0; start < order.length;) {
    const longest = lengths[order[start]]
    const batch = order.slice(start, start + Math.max(1, Math.floor(budget / longest)))
    try {
      const found = await batching.run(batch.map((index) => items[index]))
      batch.forEach((index, i) => (results[index] = found[i]))
      start += batch.length
    } catch (error) {
      if (!isOutOfMemory(error)) throw error
      if (batch.length === 1) {
        const advice = 'Choose a smaller model, or another device.'
        throw new ParaPanelError('too-large', `Memory ran out on a single text of ${longest} tokens. ${advice}`)
      }
      budget = Math.floor(batch.length / 2) * longest
    }
  }
  return results
}

const widthOf = (rows: ArrayLike<number>[]) => rows.reduce((width, row) => Math.max(width, row.length), 0)

/** Rows of ids as one int32 tensor [rows, longest], filled up with 0. */
export function padIds(rows: number[][]) {
  const width = widthOf(rows)
  const data = new Int32Array(rows.length * width)
  rows.forEach((row, i) => data.set(row, i * width))
  return intTensor(data, [rows.length, width])
}

/** A float32 tensor [rows, longest] with 1 for each token and 0 for padding. */
export function paddingMask(rows: number[][]) {
  const width = widthOf(rows)
  const data = new Float32Array(rows.length * width)
  rows.forEach((row, i) => data.fill(1, i * width, i * width + row.length))
  return floatTensor(data, [rows.length, width])
}
