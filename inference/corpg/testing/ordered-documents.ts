import { mkdirSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { seededRandom } from '@/core/random'
import type { TwoTexts } from '../../models/models'

// Made-up documents whose order shows in their graph, and in nothing that a model could read off their words.

const WORDS = 'ant bee cat dog eel fox gnu hen ibis jay koi lark mole newt owl pig'.split(' ')
const OPENINGS = 'Ada Ben Cleo Dan Eve Finn Gus Hal Ida Joe Kim Lou Max Ned Oli Pam'.split(' ')

const rankOf = (sentence: string) => seededRandom(sentence)()

/** Stands in for the module of the order model. */
export const orderModule = {
  findOrderModel: async () => ({
    signature: { model: 'ranks' },
    load: async () => ({
      probabilities: async (pairs: TwoTexts[]) => pairs.map(([a, b]) => (rankOf(a) < rankOf(b) ? 0.9 : 0.1)),
    }),
  }),
}

export const inOrder = (sentences: string[]): string[] => sentences.toSorted((a, b) => rankOf(a) - rankOf(b))

/** Sentences that share no word, in no order. */
export function drawSentences(count: number, seed: string): string[] {
  const random = seededRandom(seed)
  const [openings, words] = [[...OPENINGS], [...WORDS]]
  const take = (from: string[]) => from.splice(Math.floor(random() * from.length), 1)[0]
  return Array.from({ length: count }, () => `${take(openings)} ${take(words)} ${take(words)}.`)
}

export const TINY_SIZES = { d_model: 48, d_kv: 12, d_ff: 96, num_heads: 4, num_layers: 1, num_decoder_layers: 2 }

/** A T5 checkpoint without weights, which gives a model from scratch its vocabulary. */
export function writeVocabulary(folder: string): string {
  const tokens = ['<pad>', '</s>', '<unk>', '.', ...OPENINGS, ...WORDS]
  const model = { type: 'WordPiece', unk_token: '<unk>', vocab: Object.fromEntries(tokens.map((t, id) => [t, id])) }
  const steps = {
    pre_tokenizer: { type: 'BertPreTokenizer' },
    decoder: { type: 'WordPiece', prefix: '##', cleanup: true },
  }
  const config = { model_type: 't5', vocab_size: tokens.length, ...TINY_SIZES }
  mkdirSync(folder, { recursive: true })
  writeFileSync(path.join(folder, 'tokenizer.json'), JSON.stringify({ added_tokens: [], model, ...steps }))
  writeFileSync(path.join(folder, 'config.json'), JSON.stringify(config))
  return folder
}
