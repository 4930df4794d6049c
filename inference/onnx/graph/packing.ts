import { intTensor } from '../ort'
import type { Graph, Value } from './graph'

/**
 * A batch is kept as one list of tokens, [tokens, width], so that the linear layers, which are nine tenths of the work,
 * never see padding. Only attention needs rows of equal length.
 */
export interface Packing {
  ids: Value
  /** Each token's place in its own text. */
  positions: Value
  /** [tokens, width] to [batch, longest, width]. What fills the padding is of no account. */
  toRows(x: Value): Value
  fromRows(x: Value): Value
}

export function packedInputs(g: Graph): Packing {
  const tokenOfCell = g.input('tokenOfCell', 'int32', ['batch', 'longest'])
  const cellOfToken = g.input('cellOfToken', 'int32', ['tokens'])
  return {
    ids: g.input('ids', 'int32', ['tokens']),
    positions: g.input('positions', 'int32', ['tokens']),
    toRows: (x) => g.op('Gather', [x, tokenOfCell]),
    fromRows: (x) => g.op('Gather', [g.op('Flatten', [x], { axis: 2 }), cellOfToken]),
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
  ;(cellOfToken.data as Int32Array).forEach((cell, token) => (tokenOfCell[cell] = token))
  return {
    ids: packIds(rows),
    positions: packIds(rows.map((row) => row.map((_, i) => firstPosition + i))),
    tokenOfCell: intTensor(tokenOfCell, [rows.length, longest]),
    cellOfToken,
  }
}
