import { readFileSync } from 'node:fs'
import path from 'node:path'
import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { hasFile, readJson, type ModelFolder } from '../store/read-json'
import { parseSentencePiece } from './sentencepiece'

const step = z.looseObject({ type: z.string() }).nullable().default(null)

/** What tokenizer.json holds. */
const definitionSchema = z.object({
  added_tokens: z.array(z.looseObject({ id: z.int(), content: z.string() })).default([]),
  normalizer: step,
  pre_tokenizer: step,
  post_processor: step,
  decoder: step,
  model: z.looseObject({}),
})
export type Definition = z.output<typeof definitionSchema>

const flag = z.boolean().nullish()
export const settingsSchema = z.object({
  do_lower_case: flag,
  strip_accents: flag,
  keep_accents: flag,
  tokenize_chinese_chars: flag,
  add_prefix_space: flag,
  clean_up_tokenization_spaces: flag,
  extra_ids: z.int().nullish(),
})
type Settings = z.output<typeof settingsSchema>

const idsByToken = z.record(z.string(), z.int())
const SPECIAL = /^(\[(PAD|UNK|CLS|SEP|MASK)\]|<\/?s>|<(pad|unk|mask|extra_id_\d+|\|endoftext\|)>|>>\w+<<)$/

const read = (model: ModelFolder, name: string) => readFileSync(path.join(model.folder, name))
const lines = (model: ModelFolder, name: string) =>
  read(model, name).toString().replace(/\r?\n$/, '').split(/\r?\n/) // prettier-ignore

/** From a short form, where `A` and `B` are the texts and what follows `|` is the second segment. */
function template(single: string, pair: string) {
  const items = (form: string) =>
    form
      .split(' | ')
      .flatMap((segment, type_id) =>
        segment.split(' ').map((id) => ({ [/^[AB]$/.test(id) ? 'Sequence' : 'SpecialToken']: { id, type_id } })),
      )
  return { type: 'TemplateProcessing', single: items(single), pair: items(pair) }
}

function framing(type: string) {
  if (type === 'gpt2') return null
  if (['bert', 'distilbert', 'albert'].includes(type)) return template('[CLS] A [SEP]', '[CLS] A [SEP] | B [SEP]')
  if (['t5', 'mt5', 'corpg', 'marian'].includes(type)) return template('A </s>', 'A </s> B </s>')
  return template('<s> A </s>', '<s> A </s> </s> B </s>')
}

type Parts = Omit<Definition, 'added_tokens' | 'post_processor'> & { ids: [token: string, id: number][] }

function wordPiece(model: ModelFolder): Parts {
  const ids = lines(model, 'vocab.txt').map((token, id): [string, number] => [token, id])
  return {
    ids,
    normalizer: { type: 'BertNormalizer', clean_text: true, handle_chinese_chars: true, lowercase: true },
    pre_tokenizer: { type: 'BertPreTokenizer' },
    decoder: { type: 'WordPiece', prefix: '##', cleanup: true },
    model: { type: 'WordPiece', vocab: Object.fromEntries(ids), unk_token: '[UNK]', continuing_subword_prefix: '##' },
  }
}

function bytePairs(model: ModelFolder): Parts {
  const vocab = readJson(model, 'vocab.json', idsByToken) ?? {}
  const merges = lines(model, 'merges.txt').filter((line) => !line.startsWith('#version'))
  return {
    ids: Object.entries(vocab),
    normalizer: null,
    pre_tokenizer: { type: 'ByteLevel' },
    decoder: { type: 'ByteLevel' },
    model: { type: 'BPE', vocab, merges },
  }
}

/** Each family numbers SentencePiece's pieces in a way of its own, and adds tokens of its own. */
function numbered(model: ModelFolder, type: string, pieces: [string, number][], settings: Settings) {
  const plain = (tokens: string[]) => tokens.map((token): [string, number] => [token, 0])
  if (type === 'xlm-roberta') {
    return [...plain(['<s>', '<pad>', '</s>', '<unk>']), ...pieces.slice(3), ...plain(['<mask>'])]
  }
  if (['t5', 'mt5', 'corpg'].includes(type)) {
    const extra = Array.from({ length: settings.extra_ids ?? 100 }, (_, i) => `<extra_id_${i}>`)
    return [...pieces, ...plain(extra.reverse())]
  }
  if (type === 'albert') return pieces
  if (type !== 'marian') throw new Error(`a ${type} model needs tokenizer.json`)
  // One vocabulary serves both languages, and the target's pieces must never be chosen for a source.
  const scores = new Map(pieces)
  const tokens = Object.entries(readJson(model, 'vocab.json', idsByToken) ?? {}).sort((a, b) => a[1] - b[1])
  return tokens.map(([token]): [string, number] => [token, scores.get(token) ?? -1000 * token.length])
}

function unigram(model: ModelFolder, file: string, type: string, settings: Settings): Parts {
  const { pieces, unigram, characterMap } = parseSentencePiece(read(model, file))
  if (!unigram) throw new Error(`${file} is not a unigram model, so it needs tokenizer.json`)
  const scored = pieces.map(({ text, score }): [string, number] => [text, score])
  const vocab = numbered(model, type, scored, settings)
  const albertSteps = [
    ...['``', "''"].map((quote) => ({ type: 'Replace', pattern: { String: quote }, content: '"' })),
    ...(settings.keep_accents ? [] : [{ type: 'NFKD' }, { type: 'StripAccents' }]),
    ...(settings.do_lower_case === false ? [] : [{ type: 'Lowercase' }]),
  ]
  const normalizers = [
    ...(type === 'albert' ? albertSteps : []),
    { type: 'Precompiled', precompiled_charsmap: characterMap },
  ]
  return {
    ids: vocab.map(([token], id) => [token, id]),
    normalizer: { type: 'Sequence', normalizers },
    pre_tokenizer: { type: 'Sequence', pretokenizers: [{ type: 'WhitespaceSplit' }, { type: 'Metaspace' }] },
    decoder: { type: 'Metaspace' },
    model: { type: 'Unigram', vocab, unk_id: vocab.findIndex(([token]) => token === '<unk>') },
  }
}

/** Many checkpoints were saved before tokenizer.json existed, and have only their vocabulary files. */
function fromVocabulary(model: ModelFolder, type: string, settings: Settings): Definition {
  const pieceFile = ['spiece.model', 'sentencepiece.bpe.model', 'source.spm'].find((name) => hasFile(model, name))
  let parts: Parts
  if (pieceFile) parts = unigram(model, pieceFile, type, settings)
  else if (hasFile(model, 'vocab.txt')) parts = wordPiece(model)
  else if (hasFile(model, 'vocab.json') && hasFile(model, 'merges.txt')) parts = bytePairs(model)
  else throw new ParaPanelError('invalid', `The model ${model.id} has neither tokenizer.json nor a vocabulary file.`)

  const { ids, ...steps } = parts
  const added = Object.entries(readJson(model, 'added_tokens.json', idsByToken) ?? {})
  const added_tokens = [...ids.filter(([token]) => SPECIAL.test(token)), ...added].map(([content, id]) => {
    return { id, content, special: SPECIAL.test(content), lstrip: content === '<mask>', normalized: false }
  })
  return { ...steps, added_tokens, post_processor: framing(type) }
}

export function readDefinition(model: ModelFolder, type: string, settings: Settings): Definition {
  const definition = readJson(model, 'tokenizer.json', definitionSchema) ?? fromVocabulary(model, type, settings)
  // Where the two files disagree, transformers follows tokenizer_config.json.
  const { normalizer, pre_tokenizer } = definition
  if (normalizer?.type === 'BertNormalizer') {
    normalizer.lowercase = settings.do_lower_case ?? normalizer.lowercase
    normalizer.strip_accents = settings.strip_accents ?? normalizer.strip_accents
    normalizer.handle_chinese_chars = settings.tokenize_chinese_chars ?? normalizer.handle_chinese_chars
  }
  if (pre_tokenizer?.type === 'ByteLevel') {
    pre_tokenizer.add_prefix_space = settings.add_prefix_space ?? pre_tokenizer.add_prefix_space
  }
  return definition
}
