import { z } from 'zod'
import type { Endpoint } from './endpoints'

export type Reply = { text: string } | { text: null; note: string }

const completion = z.object({
  choices: z
    .array(z.object({ message: z.object({ content: z.string().nullish() }), finish_reason: z.string().nullish() }))
    .min(1),
})
const failure = z.union([
  z.object({ error: z.object({ message: z.string() }) }).transform(({ error }) => error.message),
  z.object({ error: z.string() }).transform(({ error }) => error),
  z.object({ message: z.string() }).transform(({ message }) => message),
])

function parseJson(body: string): unknown {
  try {
    return JSON.parse(body)
  } catch {
    return undefined
  }
}

/** Fit to store and to show: no key, no NUL and no half of a surrogate pair. */
const clean = (text: string, { key }: Endpoint) =>
  // A short key is a placeholder such as "ollama" or "none", and may well be a word of the text.
  (key && key.length >= 8 ? text.replaceAll(key, '[key]') : text).replaceAll('\0', '').toWellFormed()

export function readReply(body: string, endpoint: Endpoint): Reply {
  const parsed = completion.safeParse(parseJson(body))
  if (!parsed.success) return { text: null, note: `The reply is no chat completion${serverMessage(body, endpoint)}.` }
  const [{ message, finish_reason: reason }] = parsed.data.choices
  if (reason === 'length') return { text: null, note: 'The reply was cut off at the limit on tokens.' }
  if (reason === 'content_filter') return { text: null, note: 'The service withheld the reply by its content filter.' }
  // Reasoning models served without a parser put their thinking before the answer.
  const text = clean(message.content ?? '', endpoint)
    .replace(/^\s*<think>[^]*?(<\/think>|$)/, '')
    .trim()
  return text ? { text } : { text: null, note: 'The reply was empty.' }
}

/** The server's own account of an error, in brackets, or nothing. */
export function serverMessage(body: string, endpoint: Endpoint): string {
  const message = failure.safeParse(parseJson(body)).data
  return message ? ` (${clean(message, endpoint).replace(/\s+/g, ' ').slice(0, 200).toWellFormed()})` : ''
}

/** Retry-After is a number of seconds or a date. */
export function readRetryAfter(header: string | null, now: number): number | undefined {
  if (!header) return undefined
  const milliseconds = /^\d+(\.\d+)?$/.test(header) ? Number(header) * 1000 : Date.parse(header) - now
  return Number.isNaN(milliseconds) ? undefined : Math.max(0, milliseconds)
}
