import type { PairReader, TwoTexts } from '../../models/models'
import type { Checkpoint } from '../checkpoint/checkpoint'
import { describeEncoder } from '../encoders/architectures'
import { loadEncoder } from '../encoders/run-encoder'
import type { Runtime } from '../runtime'
import type { Framed } from '../tokenizer/tokenizer'
import { acrossParts } from './windows'

/** Token vectors are reduced to features after this many pairs, which keeps memory flat. */
const PAIRS_AT_ONCE = 128

interface Input extends Framed {
  /** Where each sentence starts, and how many tokens it has. */
  spans: { start: number; length: number }[]
}

/**
 * Three blocks: the start token's vector, and how the first sentence differs from the second in its opening token
 * and in its mean. ALBERT keeps order in the first block, and BART in the other two.
 */
function featuresOf(vectors: Float32Array, { spans }: Input, width: number): Float32Array {
  const features = new Float32Array(3 * width)
  const add = (block: number, token: number, weight: number) => {
    for (let d = 0; d < width; d++) features[block * width + d] += weight * vectors[token * width + d]
  }
  add(0, 0, 1)
  spans.forEach(({ start, length }, sentence) => {
    const sign = sentence === 0 ? 1 : -1
    add(1, start, sign)
    for (let token = start; token < start + length; token++) add(2, token, sign / length)
  })
  return features
}

export async function loadPairReader(runtime: Runtime, checkpoint: Checkpoint): Promise<PairReader> {
  const encoder = describeEncoder(checkpoint, 'judging sentence order')
  const run = await loadEncoder(runtime, checkpoint, encoder, (_, hidden) => hidden)
  // BERT and ALBERT were pre-trained on pairs of segments, and the others on running text.
  const asSegments = checkpoint.type === 'bert' || checkpoint.type === 'albert'

  function inputOf(pair: TwoTexts): Input[] {
    const { tokenizer } = checkpoint
    const [first, second] = pair.map((sentence) => tokenizer.encodeMidText(sentence))
    const frame = (a: number[], b: number[]) => (asSegments ? tokenizer.frame(a, b) : tokenizer.frame([...a, ...b]))
    const input = frame(first, second)
    if (input.ids.length > encoder.maxTokens || first.length === 0 || second.length === 0) return []
    const marked = frame(first.map(() => -1), second.map(() => -2)).ids // prettier-ignore
    const spans = [first, second].map(({ length }, sentence) => ({ start: marked.indexOf(-1 - sentence), length }))
    return [{ ...input, spans }]
  }

  return {
    async features(pairs) {
      const features = new Array<Float32Array | null>(pairs.length)
      const size = (index: number) => pairs[index][0].length + pairs[index][1].length
      const order = [...pairs.keys()].sort((a, b) => size(b) - size(a))
      for (let start = 0; start < order.length; start += PAIRS_AT_ONCE) {
        const group = order.slice(start, start + PAIRS_AT_ONCE)
        const inputs = group.map((index) => inputOf(pairs[index]))
        for (const [i, [vectors]] of (await acrossParts(inputs, run)).entries()) {
          features[group[i]] = vectors ? featuresOf(vectors, inputs[i][0], encoder.width) : null
        }
      }
      return features
    },
  }
}
