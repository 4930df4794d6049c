import { ParaPanelError } from '@/core/error'
import { readJson, type ModelFolder } from '../store/read-json'
import { readDefinition, settingsSchema } from './definition'
import { buildPipeline } from './pipeline'

/** A model's input: token ids with the special tokens, and for each the segment (0 or 1) that it belongs to. */
export interface Framed {
  ids: number[]
  types: number[]
}

export interface Tokenizer {
  /** The ids of a text's tokens, without special tokens and never cut. The text is first normalised to NFC. */
  encode(text: string): number[]
  /** The same, with the first word spelled as it would be after a space. Only byte-level vocabularies tell the two apart. */
  encodeMidText(text: string): number[]
  /** Puts the model's special tokens around one text or a pair. */
  frame(first: number[], second?: number[]): Framed
  /** Leaves out special tokens. */
  decode(ids: number[]): string
  idOf(token: string): number | undefined
  tokenOf(id: number): string | undefined
  unknownId: number | undefined
  /** The marks that `encode` takes for special tokens wherever a text spells them. */
  specialTokens: string[]
}

/** Stand-ins for the two texts, by which the frame around them is found. */
const [FIRST, SECOND] = ['\0first', '\0second']

function openTokenizer(model: ModelFolder, type: string): Tokenizer {
  const settings = readJson(model, 'tokenizer_config.json', settingsSchema) ?? {}
  const definition = readDefinition(model, type, settings)
  const pipeline = buildPipeline(definition, { clean_up_tokenization_spaces: settings.clean_up_tokenization_spaces })
  const byteLevel = JSON.stringify(definition.pre_tokenizer).includes('"ByteLevel"')

  const encode = (text: string): number[] => pipeline.encode(text.normalize('NFC'), { add_special_tokens: false }).ids
  return {
    encode,
    encodeMidText: (text) => encode(byteLevel && text ? ` ${text}` : text),
    frame(first, second) {
      const texts = second ? [FIRST, SECOND] : [FIRST]
      const framed: { tokens: string[]; tokens_pair?: string[] | null; token_type_ids?: number[] } =
        pipeline.post_processor?.([FIRST], second ? [SECOND] : null, true) ?? { tokens: texts }
      const parts = [...framed.tokens, ...(framed.tokens_pair ?? [])].map((token) => {
        if (token === FIRST) return first
        if (token === SECOND) return second ?? []
        const id = pipeline.token_to_id(token)
        if (id === undefined) throw new ParaPanelError('invalid', `The vocabulary of ${model.id} lacks ${token}.`)
        return [id]
      })
      return { ids: parts.flat(), types: parts.flatMap((part, i) => part.map(() => framed.token_type_ids?.[i] ?? 0)) }
    },
    decode: (ids) => (ids.length > 0 ? pipeline.decode(ids, { skip_special_tokens: true }) : ''),
    idOf: (token) => pipeline.token_to_id(token),
    tokenOf: (id) => pipeline.id_to_token(id),
    unknownId: pipeline.model?.unk_token_id,
    specialTokens: definition.added_tokens.flatMap(({ special, content }) => (special ? [content] : [])),
  }
}

/** From tokenizer.json, or else from the vocabulary files of a model of this `model_type`. */
export function loadTokenizer(model: ModelFolder, type: string): Tokenizer {
  try {
    return openTokenizer(model, type)
  } catch (error) {
    if (error instanceof ParaPanelError) throw error
    throw new ParaPanelError('invalid', `The tokenizer of ${model.id} cannot be used: ${(error as Error).message}.`)
  }
}
