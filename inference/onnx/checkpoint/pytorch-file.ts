import { statSync } from 'node:fs'
import { Global, unpickle, type PickleHooks } from './pickle'
import { readBytes, type FloatType, type StoredTensor } from './stored-tensor'

const STORAGES: Partial<Record<string, { bytes: number; type?: FloatType }>> = {
  'torch.FloatStorage': { bytes: 4, type: 'float32' },
  'torch.HalfStorage': { bytes: 2, type: 'float16' },
  'torch.BFloat16Storage': { bytes: 2, type: 'bfloat16' },
  'torch.DoubleStorage': { bytes: 8 },
  'torch.LongStorage': { bytes: 8 },
  'torch.IntStorage': { bytes: 4 },
  'torch.ByteStorage': { bytes: 1 },
  'torch.BoolStorage': { bytes: 1 },
}
const LONGEST_PICKLE = 1 << 24

interface Storage {
  key: string
  elements: number
  bytes: number
  type?: FloatType
}
type View = [storage: Storage, first: number, shape: number[], strides: number[]]

function stateDictionaryHooks(storages: Map<string, Storage>): PickleHooks {
  return {
    call(name, args) {
      if (name === 'collections.OrderedDict') return new Map(args[0] as [unknown, unknown][] | undefined)
      if (name === 'torch._utils._rebuild_tensor_v2') return args
      if (name === 'torch._utils._rebuild_parameter') return args[0]
      throw new Error(`it asks to run ${name}, and only plain tensors are read`)
    },
    persistent(id) {
      const [, kind, key, , elements] = id as [string, Global, string, string, number]
      const element = STORAGES[kind.name]
      if (!element) throw new Error(`it holds a ${kind.name}, which is not supported`)
      storages.set(key, { key, elements, ...element })
      return storages.get(key)
    },
  }
}

/** Where each member of a zip archive starts. PyTorch stores them uncompressed, so they can be used in place. */
function zipMembers(file: string): Map<string, number> {
  const size = statSync(file).size
  const tail = readBytes(file, Math.max(0, size - 66_000), 66_000)
  const end64 = tail.lastIndexOf('PK\x06\x06')
  const end = tail.lastIndexOf('PK\x05\x06')
  if (end < 0) throw new Error('it is cut short')
  const start = end64 >= 0 ? Number(tail.readBigUInt64LE(end64 + 48)) : tail.readUInt32LE(end + 16)
  const directory = readBytes(file, start, Math.min(size - start, LONGEST_PICKLE))

  const members = new Map<string, number>()
  for (let at = 0; directory.toString('latin1', at, at + 4) === 'PK\x01\x02';) {
    if (directory.readUInt16LE(at + 10) !== 0) throw new Error('it has been compressed')
    const [nameBytes, extraBytes, commentBytes] = [28, 30, 32].map((field) => directory.readUInt16LE(at + field))
    const extra = at + 46 + nameBytes
    let header = directory.readUInt32LE(at + 42)
    if (header === 0xffffffff) {
      // Zip64 lists the fields that overflowed, and the two sizes come before the offset.
      const overflowed = [20, 24].filter((field) => directory.readUInt32LE(at + field) === 0xffffffff).length
      header = Number(directory.readBigUInt64LE(extra + 4 + 8 * overflowed))
    }
    const local = readBytes(file, header, 30)
    const name = directory.toString('utf8', at + 46, extra).replace(/^[^/]*\//, '')
    members.set(name, header + 30 + local.readUInt16LE(26) + local.readUInt16LE(28))
    at = extra + extraBytes + commentBytes
  }
  return members
}

function readZipped(file: string) {
  const members = zipMembers(file)
  const pickle = readBytes(file, members.get('data.pkl') ?? 0, LONGEST_PICKLE)
  const state = unpickle(pickle, 0, stateDictionaryHooks(new Map())).value
  return { state, offsetOf: (key: string) => members.get(`data/${key}`) }
}

/** Before PyTorch 1.6: three pickles of header, the tensors, the order of the storages, and then the storages. */
function readLegacy(file: string) {
  const storages = new Map<string, Storage>()
  const head = readBytes(file, 0, LONGEST_PICKLE)
  let at = 0
  const [, , , state, order] = Array.from({ length: 5 }, () => {
    const { value, end } = unpickle(head, at, stateDictionaryHooks(storages))
    at = end
    return value
  })
  const offsets = new Map<string, number>()
  for (const key of order as string[]) {
    const { elements = 0, bytes = 0 } = storages.get(key) ?? {}
    offsets.set(key, at + 8)
    at += 8 + elements * bytes
  }
  return { state, offsetOf: (key: string) => offsets.get(key) }
}

function isRowByRow(shape: number[], strides: number[]): boolean {
  return shape.every((size, i) => size === 1 || strides[i] === shape.slice(i + 1).reduce((a, b) => a * b, 1))
}

/** The floating-point tensors of a `pytorch_model.bin`. Unlike `torch.load`, this runs nothing that the file names. */
export function indexPytorchFile(file: string): Map<string, StoredTensor> {
  const { state, offsetOf } = readBytes(file, 0, 2).toString() === 'PK' ? readZipped(file) : readLegacy(file)
  if (!(state instanceof Map)) throw new Error('it is not a plain PyTorch state dictionary')
  const tensors = new Map<string, StoredTensor>()
  for (const [name, view] of state as Map<string, View>) {
    if (!Array.isArray(view)) continue
    const [{ key, type, bytes }, first, shape, strides] = view
    const start = offsetOf(key)
    if (start === undefined) throw new Error(`the data of ${name} is missing`)
    if (!type) continue
    const layout = isRowByRow(shape, strides) ? {} : { strides }
    tensors.set(name, { file, offset: start + first * bytes, type, shape, ...layout })
  }
  return tensors
}
