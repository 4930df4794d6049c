import { statSync } from 'node:fs'
import { z } from 'zod'
import { readBytes, type FloatType, type StoredTensor } from './stored-tensor'

const TYPES: Partial<Record<string, FloatType>> = { F32: 'float32', F16: 'float16', BF16: 'bfloat16' }
const LONGEST_HEADER = 100_000_000

const size = z.int().nonnegative()
const entry = z.object({ dtype: z.string(), shape: z.array(size), data_offsets: z.tuple([size, size]) })

/** The floating-point tensors of a safetensors file. Only its header is read. */
export function indexSafetensors(file: string): Map<string, StoredTensor> {
  const headerBytes = Number(readBytes(file, 0, 8).readBigUInt64LE())
  if (headerBytes > Math.min(LONGEST_HEADER, statSync(file).size)) throw new Error('it has no safetensors header')
  const header: object = JSON.parse(readBytes(file, 8, headerBytes).toString())
  const tensors = new Map<string, StoredTensor>()
  for (const [name, value] of Object.entries(header)) {
    if (name === '__metadata__') continue
    const { dtype, shape, data_offsets } = entry.parse(value)
    const type = TYPES[dtype]
    if (type) tensors.set(name, { file, offset: 8 + headerBytes + data_offsets[0], type, shape })
  }
  return tensors
}
