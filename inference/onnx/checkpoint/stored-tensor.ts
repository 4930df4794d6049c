import { closeSync, openSync, readSync } from 'node:fs'

export type FloatType = 'float32' | 'float16' | 'bfloat16'

/** Where a tensor lies in a file of weights. */
export interface StoredTensor {
  file: string
  offset: number
  type: FloatType
  shape: number[]
  /** In elements. Given only when the tensor is not laid out row by row. */
  strides?: number[]
}

export const elementCount = (shape: readonly number[]): number => shape.reduce((a, b) => a * b, 1)

export const bytesPerElement = (type: FloatType): number => (type === 'float32' ? 4 : 2)

/** The bytes from a tensor's first element to the end of its last. */
export function storedBytes({ type, shape, strides }: StoredTensor): number {
  const span = strides ? shape.reduce((sum, size, i) => sum + (size - 1) * strides[i], 1) : elementCount(shape)
  return span * bytesPerElement(type)
}

/** Shorter than asked for at the end of the file. */
export function readBytes(file: string, offset: number, length: number): Buffer {
  const bytes = Buffer.from(new ArrayBuffer(length))
  const descriptor = openSync(file, 'r')
  try {
    return bytes.subarray(0, readSync(descriptor, bytes, 0, length, offset))
  } finally {
    closeSync(descriptor)
  }
}

function fromFloat16(bits: number): number {
  const sign = bits & 0x8000 ? -1 : 1
  const exponent = (bits >> 10) & 31
  const fraction = bits & 1023
  if (exponent === 0) return sign * fraction * 2 ** -24
  if (exponent === 31) return fraction ? NaN : sign * Infinity
  return sign * (1024 + fraction) * 2 ** (exponent - 25)
}

function toFloats(buffer: ArrayBufferLike, type: FloatType): Float32Array {
  if (type === 'float32') return new Float32Array(buffer)
  const halves = new Uint16Array(buffer)
  const floats = new Float32Array(halves.length)
  const bits = new Uint32Array(floats.buffer)
  // Plain loops, since quantising reads billions of weights, and `from` takes ten times as long.
  if (type === 'float16') for (let i = 0; i < halves.length; i++) floats[i] = fromFloat16(halves[i])
  else for (let i = 0; i < halves.length; i++) bits[i] = halves[i] << 16
  return floats
}

/** A tensor's values, row by row. */
export function readTensor(tensor: StoredTensor): Float32Array {
  const { file, offset, type, shape, strides } = tensor
  const stored = toFloats(readBytes(file, offset, storedBytes(tensor)).buffer, type)
  if (!strides) return stored
  return new Float32Array(elementCount(shape)).map((_, position) => {
    let index = 0
    for (let axis = shape.length - 1, rest = position; axis >= 0; rest = Math.floor(rest / shape[axis--])) {
      index += (rest % shape[axis]) * strides[axis]
    }
    return stored[index]
  })
}
