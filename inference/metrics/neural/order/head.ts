import { createHash } from 'node:crypto'
import { readFile, stat } from 'node:fs/promises'
import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import type { TwoTexts } from '../../../models/models'

const LARGEST_FILE = 10_000_000

const headSchema = z.object({
  format: z.literal('parapanel-order-head-1'),
  /** The frozen encoder: a hub name or a folder. */
  model: z.string(),
  lang: z.string(),
  /** What it was fitted on, for the record. */
  fitted: z.object({ pairs: z.number(), texts: z.number(), seed: z.number(), validationAccuracy: z.number() }),
  /** Its logit for `PROBE`, by which other weights under the same name are noticed. */
  probe: z.number(),
  bias: z.number(),
  weights: z.array(z.number()).min(1),
})

/** A logistic head on a frozen encoder's features, which says whether two sentences are in order. */
export type OrderHead = z.output<typeof headSchema>

export const PROBE: TwoTexts = ['A ferry left the harbour at dawn.', 'It reached the island two hours later.']

/**
 * The encoder always reads a pair in one fixed order, and the head says whether that is the true one. So one pass
 * answers for both orders, their probabilities add up to 1, and the order in the output cannot sway its own judge.
 */
export const inReadingOrder = ([first, second]: TwoTexts): TwoTexts =>
  first < second ? [first, second] : [second, first]

export function logitOf(
  { weights, bias }: { weights: ArrayLike<number>; bias: number },
  features: Float32Array,
): number {
  let logit = bias
  for (let i = 0; i < features.length; i++) logit += weights[i] * features[i]
  return logit
}

export const headDigest = ({ bias, weights }: OrderHead): string =>
  createHash('sha256')
    .update(JSON.stringify([bias, weights]))
    .digest('hex')
    .slice(0, 12)

export const parseHead = (json: unknown): OrderHead => headSchema.parse(json)

export async function readHead(file: string): Promise<OrderHead> {
  const found = await stat(file).catch(() => undefined)
  if (!found?.isFile()) throw new ParaPanelError('not-found', `There is no file ${file}.`)
  try {
    if (found.size > LARGEST_FILE) throw new RangeError('too large')
    return parseHead(JSON.parse(await readFile(file, 'utf8')))
  } catch {
    throw new ParaPanelError('invalid', `${file} is not a sentence-order head, as "parapanel fit-order" writes them.`)
  }
}
