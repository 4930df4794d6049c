import { Tokenizer as Pipeline } from '@huggingface/tokenizers'
import type { Definition } from './definition'
import { characterMapper } from './sentencepiece'
import { unigramSegmenter } from './unigram'

/** A normaliser of the library, as far as it is changed here. */
interface Normalizer {
  config?: { type?: string; precompiled_charsmap?: string | null; lowercase?: boolean; handle_chinese_chars?: boolean }
  normalizers?: Normalizer[]
  normalize(text: string): string
}

const RARE_CHINESE = /[\u{20000}-\u{2a6df}\u{2a700}-\u{2ceaf}\u{2f800}-\u{2fa1f}]/gu

/** Mends the places where the library gives other tokens than Python's. */
function correct(normalizer: Normalizer): void {
  const { config = {}, normalizers = [] } = normalizer
  normalizers.forEach(correct)
  if (config.type === 'Precompiled') normalizer.normalize = characterMapper(config.precompiled_charsmap ?? '')
  if (config.type === 'BertNormalizer') {
    const normalize = normalizer.normalize.bind(normalizer)
    normalizer.normalize = (text) => {
      // Python lowers letter by letter, and so never writes a final sigma.
      const lowered = config.lowercase ? text.replaceAll('Σ', 'σ') : text
      return normalize(config.handle_chinese_chars ? lowered.replace(RARE_CHINESE, ' $& ') : lowered)
    }
  }
}

/** The library would build a trie of the pieces, which for XLM-R takes 140 MB and over a second. */
function withUnigram(definition: Definition, pieces: [string, number][], settings: object): Pipeline {
  const unknownId = Number(definition.model.unk_id ?? 0)
  const placeholder = { type: 'Unigram', vocab: [pieces[unknownId]], unk_id: 0 }
  const pipeline = new Pipeline({ ...definition, model: placeholder }, settings)
  const model = pipeline.model!
  const added = definition.added_tokens.filter(({ id }) => id >= pieces.length)
  model.vocab = pieces.map(([text]) => text)
  model.vocab.forEach((text: string, id: number) => model.tokens_to_ids.set(text, id))
  for (const { id, content } of added) model.vocab[id] = content
  model.unk_token_id = unknownId
  const segment = unigramSegmenter(pieces, model.tokens_to_ids)
  model.encode = (words: string[]) => words.flatMap(segment)
  return pipeline
}

export function buildPipeline(definition: Definition, settings: object): Pipeline {
  const { vocab } = definition.model
  const pipeline = Array.isArray(vocab) ? withUnigram(definition, vocab, settings) : new Pipeline(definition, settings)
  if (pipeline.normalizer) correct(pipeline.normalizer)
  return pipeline
}
