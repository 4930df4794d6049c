import { parse as parseExactly } from 'lossless-json'
import { limits } from './limits'
import { countLineBreaks } from './place'

/**
 * Parses JSON, or a Python literal as GC4 holds them. Long whole numbers become strings of their exact digits.
 * Throws a `SyntaxError`.
 */
export function parseRecord(text: string): unknown {
  let json = text
  let value: unknown
  try {
    value = JSON.parse(json)
  } catch (jsonError) {
    try {
      value = JSON.parse((json = pythonToJson(text).json))
    } catch {
      throw jsonError
    }
  }
  if (!hasInexactNumber(value, 1)) return value
  return parseExactly(json, null, {
    parseNumber: exactNumber,
    onDuplicateKey: ({ newValue }) => newValue,
  })
}

export const exactNumber = (digits: string): number | string => (/^-?\d{16,}$/.test(digits) ? digits : Number(digits))

export const TOO_DEEP = `it is nested more than ${limits.jsonDepth} levels deep`

/** Visits every value, and so also holds the limit on nesting. */
function hasInexactNumber(value: unknown, depth: number): boolean {
  if (typeof value === 'number') return Math.abs(value) > Number.MAX_SAFE_INTEGER
  if (typeof value !== 'object' || value === null) return false
  if (depth > limits.jsonDepth) throw new SyntaxError(TOO_DEEP)
  return Object.values(value).reduce((found: boolean, inner) => hasInexactNumber(inner, depth + 1) || found, false)
}

const words = new Map(
  Object.entries({
    True: 'true',
    False: 'false',
    None: 'null',
    nan: 'null',
    NaN: 'null',
    inf: 'null',
    '(': '[',
    ')': ']',
  }),
)
const escapes: Record<string, string> = { n: '\n', r: '\r', t: '\t', a: '\x07', b: '\b', f: '\f', v: '\v', '\n': '' }

/**
 * Respells a literal token by token, and keeps the number of lines. Nothing is evaluated: whatever is not a literal
 * stays, and fails as JSON. With `more`, a last token that the next piece of text may continue is left as `rest`.
 */
export function pythonToJson(text: string, more = false): { json: string; rest: string } {
  const tokens = /("[^"\\\p{Cc}]*")|u?['"]|[-\w.+]+|[()]|,(?=\s*(?:[\]})]|$))/gu
  let json = ''
  let done = 0
  for (let match = tokens.exec(text); match; match = tokens.exec(text)) {
    const [token, plainString] = match
    if (plainString) continue
    json += text.slice(done, match.index)
    const isString = /['"]$/.test(token)
    const end = isString ? closingQuote(text, tokens.lastIndex, token.slice(-1)) : tokens.lastIndex
    const isLast = token === ',' ? !text.slice(end).trimStart() : end === text.length
    if (isLast && (more || isString)) return { json: more ? json : json + '"', rest: text.slice(match.index) }
    if (isString) {
      const body = text.slice(tokens.lastIndex, end)
      json += JSON.stringify(unescape(body)) + '\n'.repeat(countLineBreaks(body))
      tokens.lastIndex = end + 1
    } else if (token !== ',') {
      json += words.get(token.replace(/^-?inf(inity)?$/i, 'inf')) ?? token
    }
    done = tokens.lastIndex
  }
  return { json: json + text.slice(done), rest: '' }
}

/** The text's length if the string is never closed. */
export function closingQuote(text: string, from: number, quote: string): number {
  for (let at = text.indexOf(quote, from); at >= 0; at = text.indexOf(quote, at + 1)) {
    let backslashes = 0
    while (text[at - 1 - backslashes] === '\\') backslashes++
    if (backslashes % 2 === 0) return at
  }
  return text.length
}

function unescape(body: string): string {
  return body.replace(/\\(x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|[0-7]{1,3}|[^])/g, (whole, code: string) => {
    if (/^[0-7]/.test(code)) return String.fromCodePoint(parseInt(code, 8))
    if (code.length > 1) return String.fromCodePoint(parseInt(code.slice(1), 16))
    return escapes[code] ?? (`\\'"/`.includes(code) ? code : whole)
  })
}
