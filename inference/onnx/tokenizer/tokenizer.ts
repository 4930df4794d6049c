import { Tokenizer as Pipeline } from '@huggingface/tokenizers'
import { z } from 'zod'
import { ParaPanelError } from '../../error'
import { readJson, type ModelFolder } from '../checkpoint/read-json'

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
}

export function loadTokenizer(model: ModelFolder, type: string): Tokenizer {
  const definition = readJson(model, 'tokenizer.json', z.looseObject({}))
  if (!definition) throw new ParaPanelError('invalid', `The ${type} model ${model.id} has no tokenizer.json.`)
  const pipeline = new Pipeline(definition, readJson(model, 'tokenizer_config.json', z.looseObject({})) ?? {})
  return {
    encode: (text) => pipeline.encode(text.normalize('NFC'), { add_special_tokens: false }).ids,
    encodeMidText(text) {
      return this.encode(text && JSON.stringify(definition.pre_tokenizer).includes('ByteLevel') ? ` ${text}` : text)
    },
    frame(first, second) {
      const { tokens, token_type_ids } = pipeline.post_processor!(['\0A'], second ? ['\0B'] : null, true)
      const parts = tokens.map((t: string) =>
        t === '\0A' ? first : t === '\0B' ? second! : [pipeline.token_to_id(t)!],
      )
      return {
        ids: parts.flat(),
        types: parts.flatMap((p: number[], i: number) => p.map(() => token_type_ids?.[i] ?? 0)),
      }
    },
    decode: (ids) => (ids.length > 0 ? pipeline.decode(ids, { skip_special_tokens: true }) : ''),
    idOf: (token) => pipeline.token_to_id(token),
    tokenOf: (id) => pipeline.id_to_token(id),
    unknownId: pipeline.model?.unk_token_id,
  }
}
