import { createRequire } from 'node:module'
import { availableParallelism } from 'node:os'
import type { BatchMatches, Index } from 'usearch'
import { ParaPanelError } from '@/core/error'
import { refuseFlood, type Match, type SearchProgress } from './matches'
import { cosineOf, sliceVectors, vectorCount, type Vectors } from './vectors'

/** Calls into the index block the event loop, so each gets a fraction of a second's work. */
const BATCH = 2048
const FIRST_NEIGHBOURS = 8
/** The index holds one byte per number, which shifts a cosine by a few thousandths. */
const ROUNDING = 0.02

const threads = () => Number(process.env.PARAPANEL_THREADS) || availableParallelism()

/** The ES module looks for its binary beside a global `__dirname`, which Prisma's client sets to its own folder. */
function loadUsearch(): typeof import('usearch') {
  try {
    return createRequire(import.meta.url)('usearch')
  } catch (error) {
    const cause = (error as Error).message.trim().split('\n')[0]
    throw new ParaPanelError('unavailable', `USearch does not load on this system (${cause}). Use the exact search.`)
  }
}

function createIndex(dimensions: number): Index {
  const usearch = loadUsearch()
  const graph = { connectivity: 16, expansion_add: 64, expansion_search: 48, multi: false }
  return new usearch.Index({
    dimensions,
    metric: usearch.MetricKind.Cos,
    quantization: usearch.ScalarKind.I8,
    ...graph,
  })
}

/** The positions near each query, nearest first, and whether there may be more than the k that were asked for. */
function neighbours(index: Index, queries: Float32Array, k: number, threshold: number) {
  const { keys, distances, counts } = index.search(queries, k, threads()) as Partial<BatchMatches> &
    Pick<BatchMatches, 'keys' | 'distances'>
  // For a single query, the library leaves out the counts.
  return (counts ? Array.from(counts, Number) : [keys.length]).map((count, query) => {
    const near: number[] = []
    for (let at = query * k; at < query * k + count; at++) {
      if (1 - distances[at] >= threshold - ROUNDING) near.push(Number(keys[at]))
    }
    return { near, full: near.length === k }
  })
}

/**
 * Pairs at or above the threshold, through USearch's HNSW index (Malkov and Yashunin 2020). It may miss a pair but
 * never invents one: every candidate's cosine is computed again from the full vectors.
 */
export async function approximateSearch(vectors: Vectors, threshold: number, onProgress: SearchProgress) {
  const count = vectorCount(vectors)
  const index = createIndex(vectors.dimensions)
  for (let start = 0; start < count; start += BATCH) {
    const end = Math.min(count, start + BATCH)
    const keys = BigUint64Array.from({ length: end - start }, (_, offset) => BigInt(start + offset))
    index.add(keys, sliceVectors(vectors, start, end), threads())
    await onProgress((0.6 * end) / count)
  }

  // A pair has two chances to be found, one from each side.
  const matches = new Map<number, Match>()
  for (let start = 0; start < count; start += BATCH) {
    const found = neighbours(index, sliceVectors(vectors, start, start + BATCH), FIRST_NEIGHBOURS, threshold)
    for (let query = start; query < start + found.length; query++) {
      let around = found[query - start]
      for (let k = 4 * FIRST_NEIGHBOURS; around.full; k *= 4) {
        around = neighbours(index, sliceVectors(vectors, query, query + 1), k, threshold)[0]
      }
      for (const other of around.near) {
        const [first, second] = [Math.min(query, other), Math.max(query, other)]
        if (first === second || matches.has(first * count + second)) continue
        const cosine = cosineOf(vectors, first, second)
        if (cosine >= threshold) matches.set(first * count + second, { first, second, cosine })
      }
      refuseFlood(matches.size, threshold)
    }
    await onProgress(0.6 + (0.4 * (start + found.length)) / count)
  }
  return [...matches.values()]
}
