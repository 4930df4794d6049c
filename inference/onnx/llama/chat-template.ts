import { readFileSync } from 'node:fs'
import path from 'node:path'
import { Template } from '@huggingface/jinja'
import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import type { Message } from '../../models/chat-model'
import type { Checkpoint } from '../checkpoint/checkpoint'
import { hasFile } from '../store/read-json'

const TEMPLATE_FILE = 'chat_template.jinja'
/** A noncharacter, which no text should hold. The prompt is tokenised in pieces that end here. */
const BREAK = '\ufdd0'

const token = z.union([z.string(), z.object({ content: z.string() }).transform(({ content }) => content)]).nullish()
const named = z
  .array(z.object({ name: z.string(), template: z.string() }))
  .transform((all) => all.find(({ name }) => name === 'default')?.template)
const tokenizerSettings = z.object({
  bos_token: token,
  eos_token: token,
  chat_template: z.union([z.string(), named]).nullish(),
})
const endSettings = z.object({ eos_token_id: z.union([z.int(), z.array(z.int())]).nullish() })

const settingsOf = (checkpoint: Checkpoint) => checkpoint.json('tokenizer_config.json', tokenizerSettings) ?? {}

/** The tokens that close a reply. Checkpoints name them in any of three files. */
export function endTokens(checkpoint: Checkpoint): number[] {
  const { eos_token: spelled } = settingsOf(checkpoint)
  const ends = [
    checkpoint.json('generation_config.json', endSettings)?.eos_token_id,
    checkpoint.config(endSettings).eos_token_id,
    spelled && checkpoint.tokenizer.idOf(spelled),
  ]
  const ids = ends.flat().filter((id) => typeof id === 'number')
  if (ids.length > 0) return [...new Set(ids)]
  throw new ParaPanelError('invalid', `config.json of the model ${checkpoint.id} must give eos_token_id.`)
}

/** Gives the function that turns a conversation into tokens, as `apply_chat_template` of transformers does. */
export function chatTemplate(checkpoint: Checkpoint): (messages: Message[]) => number[] {
  const { chat_template, bos_token, eos_token } = settingsOf(checkpoint)
  const source = hasFile(checkpoint, TEMPLATE_FILE)
    ? readFileSync(path.join(checkpoint.folder, TEMPLATE_FILE), 'utf8')
    : chat_template
  if (!source) {
    const advice = 'Name a model that was tuned on instructions, as those with "Instruct" in their name are.'
    throw new ParaPanelError('invalid', `The model ${checkpoint.id} has no chat template. ${advice}`)
  }
  const variables = {
    bos_token: bos_token ?? '',
    eos_token: eos_token ?? '',
    add_generation_prompt: true,
    // Qwen 3 would think for hundreds of tokens before each sentence.
    enable_thinking: false,
    // Llama 3 would write today's date, and its replies would change from day to day.
    date_string: '26 Jul 2024',
  }
  let template: Template | undefined

  /** A text that spells one of the model's own marks, such as `<|im_end|>`, must not end its turn. */
  const asText = (content: string) =>
    checkpoint.tokenizer.specialTokens.reduce(
      (text, mark) => text.replaceAll(mark, () => mark[0] + BREAK + mark.slice(1)),
      content,
    )
  function render(messages: Message[]): string {
    try {
      template ??= new Template(source!)
      return template.render({
        ...variables,
        messages: messages.map(({ role, content }) => ({ role, content: asText(content) })),
      })
    } catch (error) {
      const reason = (error as Error).message
      throw new ParaPanelError('invalid', `The chat template of the model ${checkpoint.id} failed: ${reason}`)
    }
  }
  return (messages) => render(messages).split(BREAK).flatMap(checkpoint.tokenizer.encode)
}
