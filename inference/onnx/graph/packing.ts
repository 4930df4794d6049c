import { intTensor } from '../ort'
import { attention } from './blocks'
import type { Graph, Value } from './graph'

/**
 * A batch is kept as one list of tokens, [tokens, width], so that the linear layers, which are nine tenths of the work,
 * never see padding. Only attention needs rows of equal length.
 */
export interface Packing {
  ids: Value
  /** Each token's place in its own text. */
  positions: Value
  /** [tokens, width] to [batch, longest, width]. The padding repeats a row's first token. */
  toRows(x: Value): Value
  fromRows(x: Value): Value
  tokenOfCell: Value
  cellOfToken: Value
}

export function packedInputs(g: Graph): Packing {
  const tokenOfCell = g.input('tokenOfCell', 'int32', ['batch', 'longest'])
  const cellOfToken = g.input('cellOfToken', 'int32', ['tokens'])
  return {
    tokenOfCell,
    cellOfToken,
    ids: g.input('ids', 'int32', ['tokens']),
    positions: g.input('positions', 'int32', ['tokens']),
    toRows: (x) => g.op('Gather', [x, tokenOfCell]),
    fromRows: (x) => g.op('Gather', [g.op('Flatten', [x], { axis: 2 }), cellOfToken]),
  }
}

/**
 * What a padded key loses in attention. It repeats a real key, so its share is at most e^-50 of that one's.
 * A larger penalty would give subnormal numbers, which take the CPU many times as long.
 */
export const PADDING_PENALTY = 50

/** Attention over packed queries, keys and values, each [tokens, width]. */
type Attend = (projections: Value[], bias: Value) => Value

/**
 * On the CPU, the fused operator spends most of its time moving rows into the order of the heads.
 * Gathering each head's part of a token straight into its place does that in the same step as the padding.
 */
function attendByHead(g: Graph, packing: Packing, heads: number, width: number): Attend {
  const size = width / heads
  const [tokens, cells] = [packing.tokenOfCell, packing.cellOfToken].map((indices) => g.cast(indices, 'int64'))
  const eachHead = [...Array(heads).keys()]
  const longest = g.op('Shape', [tokens], { start: 1 })
  const firstParts = g.op('Unsqueeze', [g.op('Mul', [tokens, g.ints(heads)]), g.ints([1])])
  const partOfPlace = g.op('Add', [firstParts, g.ints(eachHead, [heads, 1])])
  // The cell row * longest + i has its parts at (row * heads + head) * longest + i.
  const earlierRows = g.op('Mul', [g.op('Div', [cells, longest]), g.op('Mul', [longest, g.ints(heads - 1)])])
  const firstPlaces = g.op('Unsqueeze', [g.op('Add', [cells, earlierRows]), g.ints([1])])
  const placeOfPart = g.op('Add', [firstPlaces, g.op('Mul', [g.ints(eachHead), longest])])
  const pickParts = (x: Value, indices: Value) => g.op('Gather', [g.op('Reshape', [x, g.ints([-1, size])]), indices])

  return (projections, bias) => {
    const [query, key, value] = projections.map((x) => pickParts(x, partOfPlace))
    const scores = g.op('com.microsoft.FusedMatMul', [query, key], { transB: 1, alpha: size ** -0.5 })
    const shares = g.op('Softmax', [g.op('Add', [scores, bias])], { axis: -1 })
    return g.op('Flatten', [pickParts(g.op('MatMul', [shares, value]), placeOfPart)], { axis: 1 })
  }
}

export function packedAttention(g: Graph, packing: Packing, heads: number, width: number): Attend {
  if (g.device === 'cpu' && width % heads === 0) return attendByHead(g, packing, heads, width)
  return (projections, bias) => {
    const [query, key, value] = projections.map(packing.toRows)
    return packing.fromRows(attention(g, { query, key, value, heads, bias }))
  }
}

/** Rows of numbers, one after the other, as an int32 tensor [tokens]. */
export function packIds(rows: number[][]) {
  const flat = Int32Array.from(rows.flat())
  return intTensor(flat, [flat.length])
}

/** The feeds of `packedInputs`. */
export function packedFeeds(rows: number[][], firstPosition = 0) {
  const longest = Math.max(...rows.map(({ length }) => length))
  const cellOfToken = packIds(rows.map((row, r) => row.map((_, i) => r * longest + i)))
  const tokenOfCell = new Int32Array(rows.length * longest)
  let token = 0
  rows.forEach((row, r) => {
    tokenOfCell.fill(token, r * longest, (r + 1) * longest)
    for (let i = 0; i < row.length; i++) tokenOfCell[r * longest + i] = token++
  })
  return {
    ids: packIds(rows),
    positions: packIds(rows.map((row) => row.map((_, i) => firstPosition + i))),
    tokenOfCell: intTensor(tokenOfCell, [rows.length, longest]),
    cellOfToken,
  }
}
