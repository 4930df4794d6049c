/** Each run of `block` weights in a row shares one scale, and a weight is (code − 2^(bits − 1)) × scale. */
export interface Coding {
  bits: 4 | 8
  block: number
}

/** Writes one block's codes, and gives the scale that has the least squared error for them. */
function roundBlock(values: Float32Array, from: number, length: number, codes: Uint8Array, to: number, zero: number) {
  let largest = 0
  let size = 0
  for (let i = from; i < from + length; i++) {
    if (Math.abs(values[i]) <= size) continue
    largest = values[i]
    size = Math.abs(largest)
  }
  if (size === 0) return 0
  // There is one more code below zero than above, so the largest weight is put there, whatever its sign.
  const steps = -zero / largest
  const middle = zero + 0.5
  let product = 0
  let square = 0
  for (let i = 0; i < length; i++) {
    const value = values[from + i]
    const level = Math.min(zero - 1, ((value * steps + middle) | 0) - zero)
    codes[to + i] = level + zero
    product += level * value
    square += level * level
  }
  return product / square
}

/**
 * Rounds rows of `columns` weights, in the layout of ONNX Runtime's `MatMulNBits`: a row's last block is filled up, and
 * of two 4-bit codes the first takes the low half of their byte.
 */
export function quantise(values: Float32Array, columns: number, { bits, block }: Coding) {
  const blocksPerRow = Math.ceil(columns / block)
  const scales = new Float32Array((values.length / columns) * blocksPerRow)
  const zero = 1 << (bits - 1)
  const codes = new Uint8Array(scales.length * block).fill(zero)
  for (let at = 0; at < scales.length; at++) {
    const column = (at % blocksPerRow) * block
    const start = Math.floor(at / blocksPerRow) * columns + column
    scales[at] = roundBlock(values, start, Math.min(block, columns - column), codes, at * block, zero)
  }
  if (bits === 8) return { codes, scales }
  const pairs = new Uint8Array(codes.length / 2)
  for (let i = 0; i < pairs.length; i++) pairs[i] = codes[2 * i] | (codes[2 * i + 1] << 4)
  return { codes: pairs, scales }
}
