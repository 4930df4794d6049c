import type { Tensor } from 'onnxruntime-node'
import { readsGraph, type CorpgSettings, type CorpgSource } from '../../models/corpg'
import { inBatches, paddingMask, padIds } from '../batches'
import type { Checkpoint } from '../checkpoint/checkpoint'
import { floatTensor } from '../ort'
import type { Runtime } from '../runtime'
import type { Architecture } from '../seq2seq/architecture'
import { buildGraphLayer, buildMemory, buildPointer, buildSentenceEncoder, DIRECTIONS, nodeWidth } from './graphs'

const floatsOf = (tensor: Tensor) => tensor.data as Float32Array

/** Gives a function from documents to the keys and values of each decoder layer, and one to the pointer's scores. */
export async function loadDocumentEncoder(
  runtime: Runtime,
  checkpoint: Checkpoint,
  model: Architecture,
  settings: CorpgSettings,
) {
  const { d_model: width, variant, epsilon } = settings
  const narrow = nodeWidth(settings)
  const encoder = await runtime.session(checkpoint, (g) => buildSentenceEncoder(g, model))
  const layer = readsGraph(variant) && (await runtime.session(checkpoint, (g) => buildGraphLayer(g, settings)))
  const memory = await runtime.session(checkpoint, (g) => buildMemory(g, model, settings))
  const pointer = settings.graph_width ? await runtime.session(checkpoint, (g) => buildPointer(g, settings)) : undefined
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

  function edgesOf(probabilities: number[][] = []): Tensor {
    const edges = probabilities.flatMap((row, i) => row.map((p, j) => Number(i !== j && p >= epsilon)))
    return floatTensor(Float32Array.from(edges), [probabilities.length, probabilities.length])
  }

  /** [sentences, narrow]: what is known about each sentence's place. */
  async function contextOf(sentences: Float32Array[], probabilities?: number[][]): Promise<Float32Array> {
    const size = sentences.length
    const zeros = new Float32Array(size * narrow)
    if (!layer) return positions || zeros
    const means = new Float32Array(size * width)
    sentences.forEach((words, at) =>
      words.forEach((x, i) => (means[at * width + (i % width)] += (x * width) / words.length)),
    )
    const feeds = { sentences: floatTensor(means, [size, width]), edges: edgesOf(probabilities) }
    let nodes = DIRECTIONS.map(() => floatTensor(zeros, [size, narrow]))
    // The first layer gathers from zero vectors, and so gets the zero vector that the paper gives it.
    for (let depth = 0; depth < size; depth++) {
      const next = await layer.run({
        ...feeds,
        ...Object.fromEntries(DIRECTIONS.map((direction, at) => [direction, nodes[at]])),
      })
      nodes = DIRECTIONS.map((direction) => next[`next.${direction}`] as (typeof nodes)[number])
    }
    const [along, against] = nodes.map(floatsOf)
    return along.map((x, at) => x + against[at])
  }

  async function encode(sources: CorpgSource[]): Promise<Record<string, Tensor>> {
    const parts = sources.map(({ sentences }) => (variant === 'transformer-doc' ? [sentences.flat()] : sentences))
    const encoded = await encodeSentences(parts.flat())
    const longest = Math.max(...parts.map((part) => part.flat().length))
    const [words, context] = [width, narrow].map((size) => new Float32Array(sources.length * longest * size))
    for (const [source, { probabilities }] of sources.entries()) {
      const sentences = encoded.splice(0, parts[source].length)
      const nodes = await contextOf(sentences, probabilities)
      let token = source * longest
      sentences.forEach((vectors, at) => {
        words.set(vectors, token * width)
        const node = nodes.subarray(at * narrow, (at + 1) * narrow)
        for (const end = token + vectors.length / width; token < end; token++) context.set(node, token * narrow)
      })
    }
    return memory.run({
      words: floatTensor(words, [sources.length, longest, width]),
      context: floatTensor(context, [sources.length, longest, narrow]),
    })
  }

  async function point(sources: CorpgSource[]): Promise<number[][][]> {
    const encoded = await encodeSentences(sources.flatMap(({ sentences }) => sentences))
    const results: number[][][] = []
    for (const { sentences, probabilities } of sources) {
      const size = sentences.length
      const nodes = floatTensor(await contextOf(encoded.splice(0, size), probabilities), [size, narrow])
      const scores = floatsOf((await pointer!.run({ nodes, edges: edgesOf(probabilities) })).scores)
      results.push(Array.from({ length: size + 1 }, (_, row) => [...scores.subarray(row * size, (row + 1) * size)]))
    }
    return results
  }

  return { encode, point: pointer && point }
}
