import { corpgSettings, type Corpg, type CorpgSource } from '../../models/corpg'
import { paddingMask, padIds } from '../batches'
import type { Checkpoint } from '../checkpoint/checkpoint'
import { floatTensor } from '../ort'
import type { Runtime } from '../runtime'
import { loadDecoder } from '../seq2seq/cached-decoding'
import { decodingBatches, spellingOf } from '../seq2seq/load-seq2seq'
import { t5 } from '../seq2seq/t5'
import { loadDocumentEncoder } from './encode-documents'
import { DOCUMENT_END, followSentences } from './follow-sentences'
import { withCopying } from './graphs'

export async function loadCorpg(runtime: Runtime, checkpoint: Checkpoint): Promise<Corpg> {
  const settings = checkpoint.config(corpgSettings)
  const copies = settings.variant !== 'transformer-doc'
  const plain = { ...t5(checkpoint), hidesSource: true }
  const model = copies ? withCopying(plain) : plain
  const { encode, point } = await loadDocumentEncoder(runtime, checkpoint, model, settings)
  const startDecoding = await loadDecoder(runtime, checkpoint, model)
  const tokens = { start: settings.decoder_start_token_id, end: settings.eos_token_id }

  return {
    ...spellingOf(checkpoint),
    settings,
    point,
    special: { start: tokens.start, end: DOCUMENT_END, banned: [tokens.start] },
    inBatches: decodingBatches(runtime, ({ sentences }: CorpgSource) => sentences.flat().length),
    async start(sources, width) {
      const rows = sources.map(({ sentences }) => sentences.flat())
      const mask = paddingMask(rows)
      const copyable = floatTensor(Float32Array.from(padIds(rows).data as Int32Array), [...mask.dims])
      const decoding = startDecoding(await encode(sources), { mask, ...(copies && { copyable }) }, width)
      return followSentences(decoding, sources, tokens)
    },
  }
}
