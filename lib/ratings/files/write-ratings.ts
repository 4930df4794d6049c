import { streamCsv, type Cell } from '../../formats/write-csv'

export interface RatingTable {
  headers: string[]
  rows: Iterable<Cell[]> | AsyncIterable<Cell[]>
}

const CHUNK_CHARACTERS = 2 ** 16

export async function* writeRatings(
  name: 'ratings.csv' | 'ratings.json',
  { headers, rows }: RatingTable,
): AsyncGenerator<string> {
  if (name === 'ratings.csv') return yield* streamCsv(headers, rows)
  let [chunk, before] = ['[', '\n']
  for await (const row of rows) {
    chunk += before + JSON.stringify(Object.fromEntries(headers.map((header, at) => [header, row[at] ?? null])))
    before = ',\n'
    if (chunk.length < CHUNK_CHARACTERS) continue
    yield chunk
    chunk = ''
  }
  yield `${chunk}${before === '\n' ? '' : '\n'}]\n`
}
