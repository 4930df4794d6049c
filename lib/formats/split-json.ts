import { getManyValues, none } from 'stream-chain/defs.js'
import { Assembler } from 'stream-json/core/assembler.js'
import { jsonParser, type Token } from 'stream-json/core/parser.js'
import { limits } from './limits'
import { TOO_LONG } from './lines'
import { exactNumber, pythonToJson, TOO_DEEP } from './parse-record'

export type JsonRecord = { line: number; value: unknown } | { line: number; broken: string }

type Text = AsyncIterable<string> | Iterable<string>

/** Where the records are: in an array that is the document, or in the array under a key. */
export type RecordPlace = 'array' | { key: string }

export const notJson = (error: unknown): string =>
  `this is not valid JSON (${(error as Error).message.replace(/\s+/g, ' ')}).`

/**
 * The records of JSON or Python literals as they stream by, each with the line on which it begins. A fault of syntax
 * ends the stream with one broken record, since nothing tells where the next would begin.
 */
export async function* splitJson(text: Text, place: RecordPlace): AsyncGenerator<JsonRecord> {
  const level = place === 'array' ? 1 : 2
  const parse = jsonParser({ streamValues: false, jsonStreaming: true })
  const record = new Assembler()
  let [line, start, depth, length] = [1, 1, 0, 0]
  let [inside, ended] = [typeof place === 'string', false]

  function* assemble(input: string): Generator<JsonRecord> {
    const found = parse(input)
    for (const token of found === none ? [] : (getManyValues(found) as Token[])) {
      if (ended) throw new SyntaxError('there is more text after the end of the array')
      if (token.name.startsWith('end')) depth--
      if (typeof place === 'object' && depth === 1 && token.name === 'keyValue') inside = token.value === place.key
      if (inside && depth >= level) {
        if (record.done) start = line
        record.consume(token.name === 'numberValue' ? exactToken(token.value) : token)
        if (record.done) yield { line: start, value: record.current }
      }
      if (record.done) length = 0
      if (token.name.startsWith('start') && ++depth > level + limits.jsonDepth) throw new SyntaxError(TOO_DEEP)
      ended = place === 'array' && depth === 0
    }
  }
  const broken = (cause: string) => ({ line: record.done ? line : start, broken: cause })

  let rest = ''
  for await (const piece of thenLineEnd(text)) {
    const respelled = pythonToJson(rest + piece, true)
    rest = respelled.rest
    // The parser counts no lines, so it is given one at a time.
    for (const [at, part] of respelled.json.split('\n').entries()) {
      if (at > 0) line++
      if (ended && /^\s*`/.test(part)) return
      length += part.length
      try {
        yield* assemble(at > 0 ? `\n${part}` : part)
      } catch (error) {
        return yield broken(`${notJson(error)} Nothing after it was read.`)
      }
    }
    if (length + rest.length > limits.recordCharacters) return yield broken(TOO_LONG)
  }
  line--
  if (depth > 0 || /['"]/.test(rest)) {
    yield broken('the JSON array never ends. The file is cut short, or lacks a quote or bracket.')
  }
}

function exactToken(digits: string): Token {
  return { name: typeof exactNumber(digits) === 'string' ? 'stringValue' : 'numberValue', value: digits }
}

/** A last line end closes a word or number at the very end. */
async function* thenLineEnd(text: Text) {
  yield* text
  yield '\n'
}
