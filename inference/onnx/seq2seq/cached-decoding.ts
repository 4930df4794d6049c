import type { Tensor } from 'onnxruntime-node'
import type { Choice, Decoding, Row } from '../../decoding/decoder'
import type { Checkpoint } from '../checkpoint/checkpoint'
import { keepsTensors } from '../graph/graph'
import { floatTensor, intTensor, isOnDevice } from '../ort'
import type { Runtime, Session } from '../runtime'
import type { Architecture } from './architecture'
import { dropParts, editsInMemory, loadEditsOnDevice, type CacheEdits } from './cache-edits'
import { CacheSlots, dropItem } from './cache-slots'
import { buildDecoderStep, cacheNames } from './graphs'

type Tensors = Record<string, Tensor>

const KINDS = ['source', 'past', 'fresh'] as const

/**
 * Loads a model's decoder, and gives a function that starts on a batch. `encoded` holds the encoder's outputs.
 * `bySource` holds the mask and any other floats that each step reads, with one outermost part per source.
 */
export async function loadDecoder(runtime: Runtime, checkpoint: Checkpoint, model: Architecture) {
  const session = await runtime.session(checkpoint, (g) => buildDecoderStep(g, model))
  const edits = keepsTensors(runtime.device) ? await loadEditsOnDevice(runtime, checkpoint, model) : editsInMemory
  return (encoded: Tensors, bySource: Tensors, width: number): Decoding =>
    new CachedDecoding({ model, session, edits }, encoded, bySource, width)
}

/** Runs the graph of `buildDecoderStep` over one batch, which shrinks as its sources finish. */
class CachedDecoding implements Decoding {
  /** The source that stands at each place of the tensors. */
  private readonly sources: number[]
  private readonly slots: CacheSlots
  /** The keys and values of the source, of earlier steps, and of the last step. */
  private readonly cache: Record<(typeof KINDS)[number], Tensor[]>
  private readonly farthest: number
  private position = 0

  constructor(
    private readonly decoder: { model: Architecture; session: Session; edits: CacheEdits },
    encoded: Tensors,
    private readonly bySource: Tensors,
    private readonly width: number,
  ) {
    this.sources = [...Array(bySource.mask.dims[0]).keys()]
    this.slots = new CacheSlots(this.sources.length, width)
    this.cache = { source: cacheNames('source', decoder.model).map((name) => encoded[name]), past: [], fresh: [] }
    this.farthest = decoder.model.distanceBias().length - 1
  }

  async step(active: { source: number; rows: Row[] }[], wanted: number): Promise<Choice[][][]> {
    const { cache, slots, width } = this
    const { model, session, edits } = this.decoder
    const rowsOf = new Map(active.map(({ source, rows }) => [source, rows]))
    await this.remove([...this.sources.keys()].filter((place) => !rowsOf.has(this.sources[place])).reverse())
    const rows = this.sources.map((source) => rowsOf.get(source) ?? [])
    if (this.position === 0) {
      this.replace('past', await edits.blank(cache.source, slots.count))
    } else {
      const writes = slots.extend(
        rows.map((ofSource) => ofSource.map(({ parent }) => parent)),
        rows.map((ofSource) => ofSource.map(({ stays }) => stays)),
      )
      this.replace('past', await edits.write(cache.past, cache.fresh, writes, slots.count))
    }

    const count = Math.min(wanted, model.vocabulary)
    const named = (kind: 'source' | 'past') => cacheNames(kind, model).map((name, at) => [name, cache[kind][at]])
    const outputs = await session.run({
      ...this.bySource,
      ...Object.fromEntries([...named('source'), ...named('past')]),
      ...(model.hidesSource && { hidden: this.hiddenFrom(rows) }),
      tokens: intTensor(
        Int32Array.from(rows.flat(), ({ token }) => token),
        [rows.length, width],
      ),
      position: intTensor(Int32Array.of(this.position++), [1]),
      distances: intTensor(slots.distances(this.farthest), [rows.length, width, 1 + slots.count]),
      count: intTensor(Int32Array.of(count), [1]),
    })
    this.replace('fresh', cacheNames('fresh', model).map((name) => outputs[name])) // prettier-ignore

    const [best, logProbabilities] = [outputs.best.data as Int32Array, outputs.logProbabilities.data as Float32Array]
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

  close(): void {
    for (const kind of KINDS) this.replace(kind, [])
  }

  /** The garbage collector does not see a device's memory, so what lies there is freed at once. */
  private replace(kind: (typeof KINDS)[number], tensors: Tensor[]): void {
    for (const old of this.cache[kind]) if (isOnDevice(old)) old.dispose()
    this.cache[kind] = tensors
  }

  private hiddenFrom(rows: Row[][]): Tensor {
    const tokens = this.bySource.mask.dims[1]
    const flags = new Float32Array(rows.length * this.width * tokens)
    rows.flat().forEach(({ hidden = [] }, row) => flags.set(hidden.map(Number), row * tokens))
    return floatTensor(flags, [rows.length, 1, this.width, tokens])
  }

  /** `places` run from the highest to the lowest. */
  private async remove(places: number[]): Promise<void> {
    if (places.length === 0) return
    for (const kind of KINDS) {
      if (this.cache[kind].length > 0) this.replace(kind, await this.decoder.edits.drop(this.cache[kind], places))
    }
    for (const [name, tensor] of Object.entries(this.bySource)) this.bySource[name] = dropParts(tensor, places)
    for (const place of places) {
      this.slots.remove(place)
      dropItem(this.sources, place)
    }
  }
}
