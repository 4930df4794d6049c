import { z } from 'zod'
import { chat } from '../chat/chat'
import { fillPrompt, languageName } from '../chat/fill-prompt'
import { chatOptions, chooseChatModel } from '../chat/options'
import { convertResults } from '../interrupted'
import { formatSignature } from '../signature'
import { alignSentences } from './align-sentences'
import type { Generator } from './generator'

const PROMPT = `Paraphrase the {language} text below, in {language}. Keep every fact, name and number, and add none. \
Change the wording. You may reorder, split and merge sentences, as long as the result reads well. \
Reply with the paraphrase alone.

{text}`

const options = z.strictObject({
  ...chatOptions,
  prompt: z
    .string()
    .includes('{text}', 'must hold {text}')
    .default(PROMPT)
    .meta({ title: 'Prompt', multiline: true })
    .describe("{text} stands for the text and {language} for its language's name."),
  temperature: z
    .number()
    .min(0)
    .max(2)
    .default(0.7)
    .meta({ title: 'Temperature' })
    .describe('0 takes the likeliest words; more takes more risks.'),
})

export const llm: Generator<z.infer<typeof options>> = {
  name: 'llm',
  label: 'Chat model',
  description: 'Asks a chat model at an OpenAI-compatible endpoint, which may also split and merge sentences.',
  needs: 'service',
  options,
  async signature({ lang, options, seed }) {
    const { endpoint, model } = chooseChatModel(options)
    return formatSignature('llm', 1, { ...options, endpoint: endpoint.name, model, lang, seed })
  },
  async generate(texts, { lang, options, seed, signal, onNotice }) {
    const { endpoint, model } = chooseChatModel(options)
    const { temperature, maxTokens } = options
    const language = languageName(lang)
    const replies = chat(
      endpoint,
      texts.map((text) => ({
        model,
        prompt: fillPrompt(options.prompt, { text, language }),
        temperature,
        maxTokens,
        seed,
      })),
      { signal, onNotice },
    )
    return convertResults(replies, (reply, at) =>
      reply.text === null
        ? { output: null, note: reply.note }
        : { output: reply.text, provenance: alignSentences(texts[at], reply.text, lang), note: reply.note },
    )
  },
}
