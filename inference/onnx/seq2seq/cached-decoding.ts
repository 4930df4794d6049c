import type { Tensor } from 'onnxruntime-node'
import type { Choice, Decoding, Row } from '../../decoding/decoder'
import { floatTensor, intTensor } from '../ort'
import type { Session } from '../runtime'
import type { Architecture } from './architecture'
import { AttentionCache, replaceByLast } from './attention-cache'
import { cacheNames } from './graphs'

const floatsOf = (tensor: Tensor) => tensor.data as Float32Array

/** Runs the graph of `buildDecoderStep` over one batch, which shrinks as its sources finish. */
export class CachedDecoding implements Decoding {
  /** The source that stands at each place of the tensors. */
  private readonly sources: number[]
  private readonly cache: AttentionCache
  private readonly farthest: number
  private fresh: Record<string, Tensor> = {}
  private position = 0

  /** `encoded` holds the mask and the encoder's outputs, each with one outermost part per source. */
  constructor(
    private readonly model: Architecture,
    private readonly session: Session,
    private encoded: Record<string, Tensor>,
    private readonly width: number,
  ) {
    const { heads, headSize, layers } = model
    this.sources = [...Array(encoded.mask.dims[0]).keys()]
    this.cache = new AttentionCache({ sources: this.sources.length, width, heads, headSize, tensors: 2 * layers })
    this.farthest = model.distanceBias().length - 1
  }

  async step(active: { source: number; rows: Row[] }[], wanted: number): Promise<Choice[][][]> {
    const { model, cache, width } = this
    const rowsOf = new Map(active.map(({ source, rows }) => [source, rows]))
    for (let place = this.sources.length - 1; place >= 0; place--) {
      if (!rowsOf.has(this.sources[place])) this.remove(place)
    }
    const rows = this.sources.map((source) => rowsOf.get(source) ?? [])
    if (this.position > 0) {
      const parents = rows.map((ofSource) => ofSource.map(({ parent }) => parent))
      cache.extend(parents, Object.values(this.fresh).map(floatsOf))
    }

    const count = Math.min(wanted, model.vocabulary)
    const pastDims = [rows.length, model.heads, cache.slots, model.headSize]
    const past = cacheNames('past', model).map((name, at) => [name, floatTensor(cache.tensors[at], pastDims)])
    const outputs = await this.session.run({
      ...this.encoded,
      ...Object.fromEntries(past),
      ...(model.hidesSource && { hidden: this.hiddenFrom(rows) }),
      tokens: intTensor(
        Int32Array.from(rows.flat(), ({ token }) => token),
        [rows.length, width],
      ),
      position: intTensor(Int32Array.of(this.position++), [1]),
      distances: intTensor(cache.distances(this.farthest), [rows.length, width, 1 + cache.slots]),
      count: intTensor(Int32Array.of(count), [1]),
    })
    this.fresh = Object.fromEntries(cacheNames('fresh', model).map((name) => [name, outputs[name]]))

    const [best, logProbabilities] = [outputs.best.data as Int32Array, floatsOf(outputs.logProbabilities)]
    const choicesAt = (start: number) =>
      Array.from({ length: count }, (_, rank) => ({
        token: best[start + rank],
        logProbability: logProbabilities[start + rank],
      }))
    return active.map(({ source, rows }) => {
      const place = this.sources.indexOf(source)
      return rows.map((_, row) => choicesAt((place * width + row) * count))
    })
  }

  private hiddenFrom(rows: Row[][]): Tensor {
    const tokens = this.encoded.mask.dims[1]
    const flags = new Float32Array(rows.length * this.width * tokens)
    rows.flat().forEach(({ hidden = [] }, row) => flags.set(hidden.map(Number), row * tokens))
    return floatTensor(flags, [rows.length, 1, this.width, tokens])
  }

  private remove(place: number): void {
    const shrink = (tensors: Record<string, Tensor>) =>
      Object.fromEntries(
        Object.entries(tensors).map(([name, tensor]) => {
          const [count, ...rest] = tensor.dims
          return [name, floatTensor(replaceByLast(floatsOf(tensor), place, count), [count - 1, ...rest])]
        }),
      )
    this.encoded = shrink(this.encoded)
    this.fresh = shrink(this.fresh)
    this.cache.remove(place)
    this.sources[place] = this.sources[this.sources.length - 1]
    this.sources.pop()
  }
}
