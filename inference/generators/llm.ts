import { z } from 'zod'
import { fillPrompt, languageName } from '../chat/fill-prompt'
import { chatOptions, chooseChatModel, localModelName } from '../chat/options'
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
  description: 'Gives your prompt to a chat model, here or at an endpoint, and takes its reply unchecked.',
  needs: 'service',
  options,
  forecast: ({ local, model }, lang) => ({ models: local ? [localModelName(model, lang)] : [] }),
  async signature(context) {
    const { lang, options, seed } = context
    const { prompt, temperature, maxTokens } = options
    const { fields } = await chooseChatModel(options, context)
    return formatSignature('llm', 1, { ...fields, prompt, temperature, maxTokens, lang, seed })
  },
  async generate(texts, context) {
    const { lang, options, seed } = context
    const { temperature, maxTokens } = options
    const model = await chooseChatModel(options, context)
    const language = languageName(lang)
    const conversations = texts.map((text) => ({ prompt: fillPrompt(options.prompt, { text, language }) }))
    const replies = model.ask(conversations, { temperature, maxTokens, seed })
    return convertResults(replies, (reply, at) =>
      reply.text === null
        ? { output: null, note: reply.note }
        : { output: reply.text, provenance: alignSentences(texts[at], reply.text, lang), note: reply.note },
    )
  },
}
