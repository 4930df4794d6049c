import type { Tensor } from 'onnxruntime-node'
import { readsGraph, type CorpgSettings, type CorpgSource } from '../../models/corpg'
import { inBatches, paddingMask, padIds } from '../batches'
import type { Checkpoint } from '../checkpoint/checkpoint'
import { floatTensor } from '../ort'
import type { Runtime } from '../runtime'
import type { Architecture } from '../seq2seq/architecture'
import { buildGraphLayer, buildMemory, buildSentenceEncoder, DIRECTIONS } from './graphs'

const floatsOf = (tensor: Tensor) => tensor.data as Float32Array

/** Gives a function from a batch of documents to the keys and values of each decoder layer. */
export async function loadDocumentEncoder(
  runtime: Runtime,
  checkpoint: Checkpoint,
  model: Architecture,
  settings: CorpgSettings,
) {
  const { d_model: width, variant, epsilon } = settings
  const encoder = await runtime.session(checkpoint, (g) => buildSentenceEncoder(g, model))
  const layer = readsGraph(variant) && (await runtime.session(checkpoint, (g) => buildGraphLayer(g, settings)))
  const memory = await runtime.session(checkpoint, (g) => buildMemory(g, model, settings))
  const positions = variant === 'positions' && checkpoint.weights.read('positions')

  /** [tokens, width] for each sentence. */
  const encodeSentences = (sentences: number[][]) =>
    inBatches(sentences, {
      length: ({ length }) => length,
      budget: runtime.tokenBudget,
      async run(batch) {
        const words = floatsOf((await encoder.run({ tokens: padIds(batch), mask: paddingMask(batch) })).words)
        const row = words.length / batch.length
        return batch.map(({ length }, at) => words.subarray(at * row, at * row + length * width))
      },
    })

  /** [sentences, width]: what is known about each sentence's place. */
  async function contextOf(sentences: Float32Array[], probabilities: number[][] = []): Promise<Float32Array> {
    const size = sentences.length
    const zeros = new Float32Array(size * width)
    if (!layer) return positions || zeros
    const means = zeros.slice()
    sentences.forEach((words, at) =>
      words.forEach((x, i) => (means[at * width + (i % width)] += (x * width) / words.length)),
    )
    const edges = Float32Array.from(
      probabilities.flatMap((row, i) => row.map((p, j) => Number(i !== j && p >= epsilon))),
    )
    let nodes = DIRECTIONS.map(() => floatTensor(zeros, [size, width]))
    // The first layer gathers from zero vectors, and so gets the zero vector that the paper gives it.
    for (let depth = 0; depth < size; depth++) {
      const next = await layer.run({
        sentences: floatTensor(means, [size, width]),
        edges: floatTensor(edges, [size, size]),
        ...Object.fromEntries(DIRECTIONS.map((direction, at) => [direction, nodes[at]])),
      })
      nodes = DIRECTIONS.map((direction) => next[`next.${direction}`] as (typeof nodes)[number])
    }
    const [along, against] = nodes.map(floatsOf)
    return along.map((x, at) => x + against[at])
  }

  return async (sources: CorpgSource[]): Promise<Record<string, Tensor>> => {
    const parts = sources.map(({ sentences }) => (variant === 'transformer-doc' ? [sentences.flat()] : sentences))
    const encoded = await encodeSentences(parts.flat())
    const dims = [sources.length, Math.max(...parts.map((part) => part.flat().length)), width]
    const [words, context] = [0, 1].map(() => new Float32Array(dims[0] * dims[1] * width))
    for (const [source, { probabilities }] of sources.entries()) {
      const sentences = encoded.splice(0, parts[source].length)
      const nodes = await contextOf(sentences, probabilities)
      let place = source * dims[1] * width
      sentences.forEach((vectors, at) => {
        words.set(vectors, place)
        const node = nodes.subarray(at * width, (at + 1) * width)
        for (const end = place + vectors.length; place < end; place += width) context.set(node, place)
      })
    }
    return memory.run({ words: floatTensor(words, dims), context: floatTensor(context, dims) })
  }
}
