import { BinaryReader, type WireType } from '@bufbuild/protobuf/wire'

export interface Piece {
  text: string
  score: number
  /** 1 is normal, 2 unknown, 3 control and 4 user-defined. */
  kind: number
}

export interface SentencePieceModel {
  pieces: Piece[]
  /** Otherwise it is BPE, or one of words or characters. */
  unigram: boolean
  /** The normaliser's table in Base64, as tokenizer.json holds it. */
  characterMap: string
}

/** Calls the reader of each field that has one, by its number in sentencepiece_model.proto. */
function readFields(bytes: Uint8Array, fields: Partial<Record<number, (reader: BinaryReader) => unknown>>): void {
  const reader = new BinaryReader(bytes)
  while (reader.pos < reader.len) {
    const [field, wireType]: [number, WireType] = reader.tag()
    const read = fields[field]
    if (read) read(reader)
    else reader.skip(wireType)
  }
}

export function parseSentencePiece(bytes: Uint8Array): SentencePieceModel {
  const model: SentencePieceModel = { pieces: [], unigram: true, characterMap: '' }
  readFields(bytes, {
    1: (outer) => {
      const piece = { text: '', score: 0, kind: 1 }
      readFields(outer.bytes(), {
        1: (reader) => (piece.text = Buffer.from(reader.bytes()).toString()),
        2: (reader) => (piece.score = reader.float()),
        3: (reader) => (piece.kind = reader.int32()),
      })
      model.pieces.push(piece)
    },
    2: (outer) => readFields(outer.bytes(), { 3: (reader) => (model.unigram = reader.int32() === 1) }),
    3: (outer) =>
      readFields(outer.bytes(), {
        2: (reader) => (model.characterMap = Buffer.from(reader.bytes()).toString('base64')),
      }),
  })
  return model
}

/**
 * SentencePiece's normaliser: a double-array trie over UTF-8 bytes, whose leaves point to replacements.
 * The tokenizer library guesses at it with NFKC, which gives other tokens for some joiners, controls and signs.
 */
export function characterMapper(characterMap: string): (text: string) => string {
  const table = Buffer.from(characterMap, 'base64')
  if (table.length === 0) return (text) => text
  const replacements = table.subarray(4 + table.readUInt32LE())
  const unit = (index: number) => table.readUInt32LE(4 + 4 * index)
  const offsetOf = (value: number) => (value >>> 10) << ((value & 512) >>> 6)

  function longestMatch(input: Buffer, start: number): { end: number; replacement: number } | undefined {
    let match
    let node = offsetOf(unit(0))
    for (let at = start; at < input.length && input[at] !== 0; at++) {
      node ^= input[at]
      const value = unit(node)
      if ((value & 0x800000ff) !== input[at]) break
      node ^= offsetOf(value)
      if (value & 256) match = { end: at + 1, replacement: unit(node) & 0x7fffffff }
    }
    return match
  }

  return (text) => {
    const input = Buffer.from(text)
    let output = ''
    let copied = 0
    for (let at = 0; at < input.length; at = Math.max(at + 1, copied)) {
      const match = longestMatch(input, at)
      if (!match) continue
      output += input.toString('utf8', copied, at)
      output += replacements.toString('utf8', match.replacement, replacements.indexOf(0, match.replacement))
      copied = match.end
    }
    return output + input.toString('utf8', copied)
  }
}
