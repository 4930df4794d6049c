import { limits } from './limits'
import { type Line, TOO_LONG } from './lines'

/**
 * Cuts the elements out of a JSON array as it streams by, each with the line on which it begins. The array is the
 * document itself, or the value of `key` in it. Checking an element's syntax is left to whoever parses it.
 */
export async function* splitJsonArray(
  text: AsyncIterable<string> | Iterable<string>,
  key?: string,
): AsyncGenerator<Line> {
  const level = key === undefined ? 1 : 2
  let [line, depth, quote, escaped] = [1, 0, '', false]
  let state: 'before' | 'inside' | 'after' = 'before'
  let lastName = ''
  let element: { line: number; text: string } | undefined

  for await (const piece of text) {
    let from = 0
    for (let at = 0; at < piece.length; at++) {
      const char = piece[at]
      if (char === '\n') line++
      if (quote) {
        if (escaped) escaped = false
        else if (char === '\\') escaped = true
        else if (char === quote) quote = ''
        else if (state === 'before' && depth === 1) lastName += char
        continue
      }
      if (char <= ' ') continue
      if (state === 'after') {
        if (key !== undefined || char === '`') return
        return yield { line, broken: 'there is more text after the end of the JSON array.' }
      }
      if (state === 'inside' && depth === level) {
        if (char === ',' || char === ']') {
          if (element) yield { line: element.line, text: element.text + piece.slice(from, at) }
          element = undefined
          if (char === ']') state = 'after'
          continue
        }
        if (!element) [element, from] = [{ line, text: '' }, at]
      }
      if (char === '"' || char === "'") [quote, lastName] = [char, '']
      else if (char === '[' || char === '{') depth++
      else if (char === ']' || char === '}') depth--
      if (state === 'before' && char === '[' && depth === level && lastName === (key ?? '')) state = 'inside'
    }
    if (element) element.text += piece.slice(from)
    if (element && element.text.length > limits.recordCharacters) return yield { line: element.line, broken: TOO_LONG }
  }
  if (state !== 'after') {
    yield {
      line: element?.line ?? line,
      broken: 'the JSON array never ends. The file is cut short, or lacks a quote or bracket.',
    }
  }
}
