import { z } from 'zod'
import type { Endpoint } from './endpoints'

/** Beside a text, a note says that the request had to be adapted to the model. `tokens` come only if asked for. */
export type Reply =
  { text: string; note?: string; tokens?: { token: string; logprob: number }[] } | { text: null; note: string }

/** Mistral's reasoning models answer with a list of parts, of which some are thinking. */
const parts = z
  .array(z.object({ type: z.string(), text: z.string().optional() }))
  .transform((all) => all.map(({ type, text }) => (type === 'text' ? text : '')).join(''))

const completion = z.object({
  choices: z
    .array(
      z.object({
        message: z.object({
          content: z.union([z.string(), parts]).nullish(),
          reasoning_content: z.unknown().optional(),
          reasoning: z.unknown().optional(),
        }),
        finish_reason: z.string().nullish(),
      }),
    )
    .min(1),
})

export const CUT_OFF = 'The reply was cut off at the limit on tokens.'
const BROKEN_OFF = 'The server broke off the reply.'

/** The values of `finish_reason` by which OpenAI, vLLM, Mistral and DeepSeek mark a reply as unfinished. */
const UNFINISHED = new Map([
  ['length', CUT_OFF],
  ['model_length', CUT_OFF],
  ['content_filter', 'The service withheld the reply by its content filter.'],
  ['repetition', 'The server stopped the reply because it repeated itself.'],
  ['abort', BROKEN_OFF],
  ['error', BROKEN_OFF],
  ['insufficient_system_resource', BROKEN_OFF],
])

/** An error's words, however deep a service wraps them: Gemini in a list, and Mistral in a list of fields at fault. */
const failure: z.ZodType<string> = z.lazy(() =>
  z.union([
    z.string(),
    z.array(failure).transform((messages) => messages.join('; ')),
    z.object({ loc: z.array(z.unknown()), msg: z.string() }).transform(({ loc, msg }) => `${loc.join('.')}: ${msg}`),
    z.object({ error: failure }).transform(({ error }) => error),
    z.object({ message: failure }).transform(({ message }) => message),
    z.object({ detail: failure }).transform(({ detail }) => detail),
  ]),
)

export function parseJson(body: string): unknown {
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

const END_OF_THINKING = '</think>'

/**
 * A reasoning model served without a parser puts its thinking before the answer. The opening tag is missing if the
 * model's template wrote it. As many closing tags as the prompt holds are taken for the user's own text.
 */
function withoutThinking(content: string, prompt: string): string {
  const pieces = content.split(END_OF_THINKING)
  const surplus = pieces.length - prompt.split(END_OF_THINKING).length
  return pieces.slice(Math.max(surplus, /^\s*<think>/.test(content) ? 1 : 0)).join(END_OF_THINKING)
}

/** The answer in what a model wrote. `thought` says that it also did some thinking elsewhere. */
export function readContent(content: string, prompt: string, thought = false): Reply {
  const text = withoutThinking(content.trim(), prompt).trim()
  if (text) return { text }
  return {
    text: null,
    note: thought || content.trim() ? 'The reply held thinking, but no answer.' : 'The reply was empty.',
  }
}

/** Gives nothing if the body is no chat completion. */
export function readReply(body: string, prompt: string, endpoint: Endpoint): Reply | undefined {
  const choice = completion.safeParse(parseJson(body)).data?.choices[0]
  if (!choice) return undefined
  const { message, finish_reason: reason } = choice
  const unfinished = UNFINISHED.get(reason ?? '')
  if (unfinished) return { text: null, note: unfinished }
  const thought = Boolean(message.reasoning_content || message.reasoning)
  return readContent(clean(message.content ?? '', endpoint), prompt, thought)
}

/** The server's own account of an error, on one line. It is empty if there is none. */
export const serverMessage = (body: string, endpoint: Endpoint): string =>
  clean(failure.safeParse(parseJson(body)).data ?? '', endpoint).replace(/\s+/g, ' ')
