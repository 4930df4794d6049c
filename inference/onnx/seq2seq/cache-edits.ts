import type { Tensor } from 'onnxruntime-node'
import type { Checkpoint } from '../checkpoint/checkpoint'
import { floatTensor, intTensor } from '../ort'
import type { Runtime } from '../runtime'
import type { Architecture } from './architecture'
import { dropItem, type Write } from './cache-slots'

/**
 * The changes that decoding makes to its keys and values, one tensor [source][head][slot][headSize] for each. What comes
 * back replaces what was given, which may have been changed in place.
 */
export interface CacheEdits {
  /** A cache with nothing in it yet, for the sources and heads that `like` has. */
  blank(like: Tensor[], slots: number): Promise<Tensor[]>
  /** Drops the sources at `places` one after the other, each by moving the last source over it. */
  drop(tensors: Tensor[], places: number[]): Promise<Tensor[]>
  /** Makes room for `slots`, and copies rows of `fresh`, which has a row where `past` has a slot. */
  write(past: Tensor[], fresh: Tensor[], writes: Write[], slots: number): Promise<Tensor[]>
}

const floatsOf = (tensor: Tensor) => tensor.data as Float32Array

/** Drops outermost parts of a tensor in main memory, as `CacheEdits.drop` does. */
export function dropParts(tensor: Tensor, places: number[]): Tensor {
  const [count, ...rest] = tensor.dims
  const [values, size] = [floatsOf(tensor), tensor.size / count]
  places.forEach((place, gone) => values.copyWithin(place * size, (count - gone - 1) * size, (count - gone) * size))
  return floatTensor(values.subarray(0, (count - places.length) * size), [count - places.length, ...rest])
}

const zeros = ({ dims: [sources, heads, , headSize] }: Tensor, slots: number) =>
  floatTensor(new Float32Array(sources * heads * slots * headSize), [sources, heads, slots, headSize])

function grown(old: Tensor, slots: number): Tensor {
  const [sources, heads, oldSlots, headSize] = old.dims
  if (slots === oldSlots) return old
  const [tensor, oldHead] = [zeros(old, slots), oldSlots * headSize]
  for (let head = 0; head < sources * heads; head++) {
    floatsOf(tensor).set(floatsOf(old).subarray(head * oldHead, (head + 1) * oldHead), head * slots * headSize)
  }
  return tensor
}

export const editsInMemory: CacheEdits = {
  blank: async (like, slots) => like.map((tensor) => zeros(tensor, slots)),
  drop: async (tensors, places) => tensors.map((tensor) => dropParts(tensor, places)),
  write: async (past, fresh, writes, slots) =>
    past.map((old, index) => {
      const tensor = grown(old, slots)
      const [, heads, width, headSize] = fresh[index].dims
      const [target, rows] = [floatsOf(tensor), floatsOf(fresh[index])]
      for (const { source, row, slot } of writes) {
        for (let head = source * heads; head < (source + 1) * heads; head++) {
          const from = (head * width + row) * headSize
          target.set(rows.subarray(from, from + headSize), (head * slots + slot) * headSize)
        }
      }
      return tensor
    }),
}

/** The same as graphs, for tensors that stay on the device. Only indices travel. */
export async function loadEditsOnDevice(
  runtime: Runtime,
  checkpoint: Checkpoint,
  { layers, heads, headSize }: Architecture,
): Promise<CacheEdits> {
  const numbers = [...Array(2 * layers).keys()]
  const dims = (length: string) => ['sources', heads, length, headSize]
  const dropping = await runtime.session(checkpoint, (g) => {
    const kept = g.input('kept', 'int32', ['kept'])
    for (const n of numbers)
      g.keptOutput(`new.${n}`, g.op('Gather', [g.input(`old.${n}`, 'float32', dims('slots')), kept]))
  })
  const writing = await runtime.session(checkpoint, (g) => {
    const origins = g.input('origins', 'int32', ['sources', 1, 'places', 1])
    const spread = g.op('Expand', [origins, g.ints([1, heads, 1, headSize])])
    for (const n of numbers) {
      const both = [g.input(`old.${n}`, 'float32', dims('slots')), g.input(`fresh.${n}`, 'float32', dims('rows'))]
      g.keptOutput(`new.${n}`, g.op('GatherElements', [g.op('Concat', both, { axis: 2 }), spread], { axis: 2 }))
    }
  })
  const named = (name: string, tensors: Tensor[]) => Object.fromEntries(tensors.map((x, n) => [`${name}.${n}`, x]))
  const listed = (outputs: Record<string, Tensor>) => numbers.map((n) => outputs[`new.${n}`])

  async function write(past: Tensor[], fresh: Tensor[], writes: Write[], slots: number) {
    const [sources, , oldSlots] = past[0].dims
    // An unused slot is masked, so it may hold a copy of any other.
    const from = Int32Array.from({ length: sources * slots }, (_, at) => Math.min(at % slots, oldSlots - 1))
    for (const { source, row, slot } of writes) from[source * slots + slot] = oldSlots + row
    const origins = intTensor(from, [sources, 1, slots, 1])
    return listed(await writing.run({ origins, ...named('old', past), ...named('fresh', fresh) }))
  }

  return {
    write,
    blank: (like, slots) => write(like, like, [], slots),
    async drop(tensors, places) {
      const kept = [...Array(tensors[0].dims[0]).keys()]
      for (const place of places) dropItem(kept, place)
      return listed(
        await dropping.run({ kept: intTensor(Int32Array.from(kept), [kept.length]), ...named('old', tensors) }),
      )
    },
  }
}
