import fc from 'fast-check'
import { expect, it } from 'vitest'
import { inBatches } from './batches'

const lengths = fc.array(fc.integer({ min: 1, max: 60 }), { maxLength: 80 })
const length = (item: number) => item
const padded = (batch: number[]) => batch.length * Math.max(...batch)

it('keeps the order of the items, and each batch of several within the budget', async () => {
  const property = fc.asyncProperty(lengths, fc.integer({ min: 1, max: 200 }), async (items, budget) => {
    const run = async (batch: number[]) => {
      expect(batch.length === 1 || padded(batch) <= budget).toBe(true)
      return batch.map((item) => -item)
    }
    expect(await inBatches(items, { length, budget, run })).toEqual(items.map((item) => -item))
  })
  await fc.assert(property, { seed: 1 })
})

it.each([
  'CUDA failure 2: out of memory',
  'Failed to allocate memory for requested buffer of size 8589934592',
  'std::bad_alloc',
  'Buffer size (4294967296) exceeds the max buffer size limit (2147483648).',
])('halves the batch after "%s", and stays at that size', async (message) => {
  const sizes: number[] = []
  const run = async (batch: number[]) => {
    sizes.push(batch.length)
    if (batch.length > 4) throw new Error(message)
    return batch
  }
  const items = Array.from({ length: 16 }, () => 10)
  expect(await inBatches(items, { length, budget: 1000, run })).toEqual(items)
  expect(sizes).toEqual([16, 8, 4, 4, 4, 4])
})

it('says so when one text alone does not fit, and passes other failures on', async () => {
  const failing = (message: string) =>
    inBatches([7, 7], { length, budget: 99, run: () => Promise.reject(Error(message)) })
  await expect(failing('out of memory')).rejects.toThrow(/Memory ran out on a single text of 7 tokens/)
  await expect(failing('something else')).rejects.toThrow('something else')
})
