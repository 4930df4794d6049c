import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import type { Decoder, SpecialTokens } from '../../decoding/decoder'
import type { Seq2Seq, Spelling } from '../../models/seq2seq'
import { splitWords } from '../../text/normalize'
import { inBatches, paddingMask, padIds } from '../batches'
import type { Checkpoint } from '../checkpoint/checkpoint'
import type { Runtime } from '../runtime'
import type { Tokenizer } from '../tokenizer/tokenizer'
import type { Architecture } from './architecture'
import { bart } from './bart'
import { loadDecoder } from './cached-decoding'
import { buildEncoder } from './graphs'
import { t5 } from './t5'

const FAMILIES: Partial<Record<string, (checkpoint: Checkpoint) => Architecture>> = { t5, mt5: t5, bart, marian: bart }

/** Source tokens per batch, which bound the cache. Each row adds ROW_TOKENS, which bounds the logits. */
const TOKEN_BUDGET = { cpu: 4096, gpu: 16_384 }
const ROW_TOKENS = 16

const tokenSettings = z.object({
  decoder_start_token_id: z.int().nullish(),
  eos_token_id: z.union([z.int(), z.tuple([z.int()]).transform(([id]) => id)]).nullish(),
  forced_bos_token_id: z.int().nullish(),
  bad_words_ids: z.array(z.array(z.int())).nullish(),
})

/** A checkpoint's other settings for generation, such as a summariser's least length, do not suit paraphrases. */
function readSpecialTokens(checkpoint: Checkpoint): SpecialTokens {
  const settings = { ...checkpoint.config(tokenSettings), ...checkpoint.json('generation_config.json', tokenSettings) }
  const { decoder_start_token_id: start, eos_token_id: end } = settings
  if (typeof start !== 'number' || typeof end !== 'number') {
    const needed = 'decoder_start_token_id and eos_token_id'
    throw new ParaPanelError('invalid', `config.json of the model ${checkpoint.id} must give ${needed}.`)
  }
  const banned = settings.bad_words_ids?.filter((word) => word.length === 1).flat()
  return { start, end, forcedFirst: settings.forced_bos_token_id ?? undefined, banned }
}

/** Marian's tokenizer splits only the source language well, but its vocabulary holds the pieces of both. */
function longestPieces(text: string, { idOf }: Tokenizer): number[] {
  return splitWords(text).flatMap((word) => {
    const tokens: number[] = []
    for (let rest = `▁${word}`; rest !== '';) {
      let length = rest.length
      while (length > 1 && idOf(rest.slice(0, length)) === undefined) length--
      const token = idOf(rest.slice(0, length))
      if (token !== undefined) tokens.push(token)
      rest = rest.slice(length)
    }
    return tokens
  })
}

export function spellingOf({ tokenizer, type }: Checkpoint): Spelling {
  return {
    tokenizeOutput: (text) => (type === 'marian' ? longestPieces(text, tokenizer) : tokenizer.encode(text)),
    // T5's output layer has a few more rows than its vocabulary has tokens.
    detokenize: (tokens) => tokenizer.decode(tokens.filter((token) => tokenizer.tokenOf(token) !== undefined)).trim(),
    spell: (token) => tokenizer.tokenOf(token)?.replace(/^[▁Ġ]/, ' ') ?? '',
  }
}

export const decodingBatches =
  <Source>(runtime: Runtime, tokensOf: (source: Source) => number): Decoder<Source>['inBatches'] =>
  (sources, width, run) =>
    inBatches([...sources.keys()], {
      length: (index) => tokensOf(sources[index]) + ROW_TOKENS * width,
      budget: TOKEN_BUDGET[runtime.device === 'cpu' ? 'cpu' : 'gpu'],
      run,
    })

export async function loadSeq2Seq(runtime: Runtime, checkpoint: Checkpoint): Promise<Seq2Seq> {
  const describe = FAMILIES[checkpoint.type]
  if (!describe) throw checkpoint.unsupported('generating text', Object.keys(FAMILIES))
  const model = describe(checkpoint)
  const special = readSpecialTokens(checkpoint)
  const { tokenizer } = checkpoint
  const encoder = await runtime.session(checkpoint, (g) => buildEncoder(g, model))
  const startDecoding = await loadDecoder(runtime, checkpoint, model)

  return {
    ...spellingOf(checkpoint),
    family: checkpoint.type,
    special,
    maxTokens: model.maxTokens,
    tokenize: (text) => tokenizer.frame(tokenizer.encode(text)).ids,
    inBatches: decodingBatches(runtime, (source: number[]) => source.length),
    async start(sources, width) {
      const mask = paddingMask(sources)
      const encoded = await encoder.run({ tokens: padIds(sources), mask })
      return startDecoding(encoded, { mask }, width)
    },
  }
}
