import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import type { Endpoint } from './endpoints'
import { parseJson, type Reply } from './read-reply'

const anyReply = z.object({ choices: z.array(z.unknown()).min(1) })
const choiceWith = <Schema extends z.ZodType>(logprobs: Schema) => z.tuple([z.object({ logprobs })], z.unknown())

const alternatives = z.array(z.object({ token: z.string(), logprob: z.number() })).min(1)
const firstToken = z.object({
  choices: choiceWith(z.object({ content: z.array(z.object({ top_logprobs: alternatives })) })),
})

/** An echo begins with the prompt's first token, which has no probability, and ends with the reply's. */
const echo = z.object({
  choices: choiceWith(z.object({ tokens: z.array(z.string()), token_logprobs: z.tuple([z.null()], z.number()) })),
  usage: z.object({ prompt_tokens: z.int().positive() }),
})

const lacking = ({ name }: Endpoint, what: string) =>
  new ParaPanelError('unavailable', `The chat endpoint "${name}" does not give ${what}. Use a local model for this.`)

/** The likeliest first tokens of a reply. Gives nothing if the body is no completion. */
export function readFirstToken(body: string, _prompt: string, endpoint: Endpoint): Reply | undefined {
  const json = parseJson(body)
  if (!anyReply.safeParse(json).success) return undefined
  const content = firstToken.safeParse(json).data?.choices[0].logprobs.content
  if (!content) throw lacking(endpoint, 'the probabilities of its tokens ("logprobs")')
  return content.length > 0
    ? { text: '', tokens: content[0].top_logprobs }
    : { text: null, note: 'The reply was empty.' }
}

/** The tokens of the prompt, but for the first. Gives nothing if the body is no completion. */
export function readPromptTokens(body: string, _prompt: string, endpoint: Endpoint): Reply | undefined {
  const json = parseJson(body)
  if (!anyReply.safeParse(json).success) return undefined
  const echoed = echo.safeParse(json).data
  if (!echoed) throw lacking(endpoint, 'the probabilities of a prompt’s own tokens ("echo" with "logprobs")')
  const { tokens, token_logprobs } = echoed.choices[0].logprobs
  const [, ...scores] = token_logprobs
  const ofPrompt = scores.slice(0, echoed.usage.prompt_tokens - 1)
  return { text: '', tokens: ofPrompt.map((logprob, at) => ({ token: tokens[at + 1], logprob })) }
}
