import type { Tensor } from 'onnxruntime-node'
import type { Device } from '../../models/models'
import { type Graph, keepsTensors, type Value } from '../graph/graph'
import { floatTensor, intTensor } from '../ort'
import type { Llama } from './architecture'

/** The graph reads two caches: that of the opening which all prompts share, and that of each prompt's own tokens. */
export type Part = 'shared' | 'past'

/** The keys and values of the tokens that some sources have read. A source's tokens fill its slots in order. */
export interface Cache {
  /** How many slots each source has. Those that are still empty must be masked. */
  readonly slots: number
  /** The graph's inputs for `count` sources from the `first` on. */
  feeds(part: Part, first: number, count: number): Record<string, Tensor>
  /** Keeps what a run computed. `places` has an entry for each of its tokens. */
  store(outputs: Record<string, Tensor>, places: { source: number; slot: number }[]): void
  /** Forgets a source. The last one takes its place. */
  remove(source: number): void
  release(): void
}

const tensorNames = ({ layers }: Llama): string[] =>
  Array.from({ length: layers }, (_, layer) => [`${layer}.key`, `${layer}.value`]).flat()

export const bytesPerSlot = ({ layers, keyHeads, headSize }: Llama): number => 2 * layers * keyHeads * headSize * 4

/** Tensors [source][head][slot][headSize] in this process. The CPU reads them in place, and a step writes only its own tokens. */
class HostCache implements Cache {
  private tensors: Float32Array[]

  constructor(
    private readonly model: Llama,
    private sources: number,
    public slots: number,
  ) {
    this.tensors = tensorNames(model).map(() => this.allocate(slots))
  }

  feeds(part: Part, first: number, count: number) {
    const { keyHeads, headSize } = this.model
    const size = keyHeads * this.slots * headSize
    const some = (at: number) => this.tensors[at].subarray(first * size, (first + count) * size)
    const dims = [count, keyHeads, this.slots, headSize]
    return Object.fromEntries(
      tensorNames(this.model).map((name, at) => [`${part}.${name}`, floatTensor(some(at), dims)]),
    )
  }

  store(outputs: Record<string, Tensor>, places: { source: number; slot: number }[]): void {
    const { keyHeads, headSize } = this.model
    const needed = 1 + Math.max(...places.map(({ slot }) => slot))
    if (needed > this.slots) this.grow(needed + Math.max(8, Math.floor(needed / 4)))
    tensorNames(this.model).forEach((name, at) => {
      const fresh = outputs[`fresh.${name}`].data as Float32Array
      places.forEach(({ source, slot }, token) => {
        for (let head = 0; head < keyHeads; head++) {
          const from = (token * keyHeads + head) * headSize
          const to = ((source * keyHeads + head) * this.slots + slot) * headSize
          this.tensors[at].set(fresh.subarray(from, from + headSize), to)
        }
      })
    })
  }

  remove(source: number): void {
    const size = this.model.keyHeads * this.slots * this.model.headSize
    const last = --this.sources * size
    this.tensors = this.tensors.map((tensor) => tensor.copyWithin(source * size, last).subarray(0, last))
  }

  release(): void {
    this.tensors = []
  }

  private allocate(slots: number): Float32Array {
    return new Float32Array(this.sources * this.model.keyHeads * slots * this.model.headSize)
  }

  /** One tensor after another, so that the whole cache is never held twice. */
  private grow(slots: number): void {
    const [before, after] = [this.slots, slots].map((count) => count * this.model.headSize)
    this.tensors.forEach((old, at) => {
      this.tensors[at] = this.allocate(slots)
      for (let head = 0; head * before < old.length; head++) {
        this.tensors[at].set(old.subarray(head * before, (head + 1) * before), head * after)
      }
    })
    this.slots = slots
  }
}

/** Tensors [token][width] that never leave the GPU. The graph appends to them, and is told which rows are whose. */
class DeviceCache implements Cache {
  private tensors: Tensor[]
  /** [source][slot]: a row of the tensors. Row 0 is a filler for empty slots. */
  private readonly rows: number[][]

  constructor(
    private readonly model: Llama,
    sources: number,
  ) {
    const width = model.keyHeads * model.headSize
    this.tensors = tensorNames(model).map(() => floatTensor(new Float32Array(width), [1, width]))
    this.rows = Array.from({ length: sources }, () => [])
  }

  get slots(): number {
    return Math.max(1, ...this.rows.map(({ length }) => length))
  }

  feeds(part: Part, first: number, count: number) {
    const { slots } = this
    const rows = new Int32Array(count * slots)
    this.rows.slice(first, first + count).forEach((ofSource, at) => rows.set(ofSource, at * slots))
    return {
      ...Object.fromEntries(tensorNames(this.model).map((name, at) => [`${part}.${name}`, this.tensors[at]])),
      [`${part}.rows`]: intTensor(rows, [count, slots]),
    }
  }

  store(outputs: Record<string, Tensor>, places: { source: number; slot: number }[]): void {
    const [before] = this.tensors[0].dims
    places.forEach(({ source, slot }, token) => (this.rows[source][slot] = before + token))
    this.release()
    this.tensors = tensorNames(this.model).map((name) => outputs[`fresh.${name}`])
  }

  remove(source: number): void {
    this.rows[source] = this.rows[this.rows.length - 1]
    this.rows.pop()
  }

  release(): void {
    for (const tensor of this.tensors.splice(0)) tensor.dispose()
  }
}

/** `slots` is a guess at what each source will need. */
export const newCache = (model: Llama, device: Device, sources: number, slots: number): Cache =>
  keepsTensors(device) ? new DeviceCache(model, sources) : new HostCache(model, sources, Math.max(1, slots))

/**
 * The graph's side of one cached tensor, such as `3.key`. It takes the new tokens' part as [tokens, width], and gives
 * the earlier ones as [sources, heads, slots, headSize], where the shared part has one source.
 */
export function cached(g: Graph, { keyHeads, headSize }: Llama, name: string, fresh: Value): Record<Part, Value> {
  const both = (build: (part: Part) => Value) => ({ shared: build('shared'), past: build('past') })
  if (!keepsTensors(g.device)) {
    g.output(`fresh.${name}`, fresh)
    return both((part) => g.input(`${part}.${name}`, 'float32', [`${part}Sources`, keyHeads, `${part}Slots`, headSize]))
  }
  const pools = both((part) => g.input(`${part}.${name}`, 'float32', [`${part}Tokens`, keyHeads * headSize]))
  g.keptOutput(`fresh.${name}`, g.op('Concat', [pools.past, fresh], { axis: 0 }))
  return both((part) => {
    const rows = g.once(`${part}.rows`, () => g.input(`${part}.rows`, 'int32', [`${part}Sources`, `${part}Slots`]))
    const byHead = g.op('Reshape', [g.op('Gather', [pools[part], rows]), g.ints([0, 0, keyHeads, headSize])])
    return g.op('Transpose', [byHead], { perm: [0, 2, 1, 3] })
  })
}
