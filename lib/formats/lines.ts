import { limits } from './limits'

export type Line = { line: number; text: string } | { line: number; broken: string }

export const TOO_LONG = `the record is longer than ${limits.recordCharacters.toLocaleString('en')} characters.`

/** Every line, empty ones included. A line beyond the limit is reported at once, and never held in memory. */
export async function* splitLines(text: AsyncIterable<string> | Iterable<string>): AsyncGenerator<Line> {
  let line = 1
  let open: string | undefined = ''
  for await (const piece of text) {
    const parts = piece.split('\n')
    for (const [at, part] of parts.entries()) {
      if (open !== undefined) open += part
      if (open !== undefined && open.length > limits.recordCharacters) {
        open = undefined
        yield { line, broken: TOO_LONG }
      }
      if (at === parts.length - 1) break
      if (open !== undefined) yield { line, text: open }
      open = ''
      line++
    }
  }
  if (open) yield { line, text: open }
}
