/** Unit-length vectors, one after the other in one array. */
export interface Vectors {
  data: Float32Array
  dimensions: number
}

export const vectorCount = ({ data, dimensions }: Vectors): number => data.length / dimensions

export const sliceVectors = ({ data, dimensions }: Vectors, start: number, end: number): Float32Array =>
  data.subarray(start * dimensions, end * dimensions)

export function cosineOf({ data, dimensions }: Vectors, first: number, second: number): number {
  let sum = 0
  for (let a = first * dimensions, b = second * dimensions, end = a + dimensions; a < end;) sum += data[a++] * data[b++]
  return Math.min(1, sum)
}

export const vectorsToBytes = (data: Float32Array): Uint8Array<ArrayBuffer> =>
  new Uint8Array(Float32Array.from(data).buffer)

/** Copies, since stored bytes need not be aligned to four. */
export const vectorsFromBytes = (bytes: Uint8Array): Float32Array => new Float32Array(new Uint8Array(bytes).buffer)
