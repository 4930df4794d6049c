import { isLabelStudioTask, labelStudioRows } from './label-studio'
import { inMegabytes, limits } from './limits'
import { type Line, splitLines } from './lines'
import { parseRecord } from './parse-record'
import { peek } from './peek'
import { countLineBreaks, errorAt, errorIn, quoted } from './place'
import type { Sheet, SheetContext, SheetRecord } from './sheet'
import { type JsonRecord, notJson, splitJson } from './split-json'
import { sharesLines, splitSequence } from './split-sequence'

type JsonObject = Record<string, unknown>

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

/** Comments and code fences, which come along when JSON is copied from somewhere. */
const PREAMBLE = /^(?:\s*(?:\/\/|#|```)[^\n]*\n)*\s*/

export function looksLikeJson(start: string): boolean {
  return /^(\[\s*)?\{\s*u?["']/.test(start.slice(0, 4096).replace(PREAMBLE, '')) || sharesLines(start)
}

/** Reads JSON Lines, objects that share a line, an array, an object that holds the array (as `{"pairs": […]}`), or an object of columns. */
export async function readJson(text: AsyncIterable<string>, start: string, context: SheetContext): Promise<Sheet> {
  const preamble = PREAMBLE.exec(start.slice(0, 4096))?.[0] ?? ''
  const body = start.slice(preamble.length)
  const rest = blankOut(text, preamble.length)
  const namedLines = /\.(jsonl|ndjson)(\.gz)?$/i.test(context.file) && !/^\{\s*(\n|"pairs")/.test(body)
  const isLines = body[0] !== '[' && (namedLines || /^[^\n]*[^\n[]\n\s*(?<=\n)\{/.test(body))
  const isRunOn = sharesLines(body)
  const records = isRunOn
    ? splitSequence(rest)
    : isLines
      ? parseEach(splitLines(rest))
      : body[0] === '['
        ? splitJson(rest, 'array')
        : documentRecords(rest, context)

  // Not every record has every key, so the first thousand together say what the columns are.
  const size = (record: Flat) => ('fields' in record ? [...record.fields.values()].join('').length / 4000 : 0) + 1
  const { isExport, records: rows } = await labelStudioRows(records, context)
  const { head, all } = await peek(flatten(rows), 1000, size)
  const headers = [...new Set(head.flatMap((record) => ('fields' in record ? [...record.fields.keys()] : [])))]
  const broken = head.find((record) => 'broken' in record)
  if (headers.length === 0 && broken) throw errorAt({ file: context.file, line: broken.line }, broken.broken)
  if (headers.length === 0) throw errorIn(context.file, 'there are no records.')
  const format = isRunOn ? 'JSON or Python records that share a line' : isLines ? 'JSON Lines' : 'JSON'
  return {
    format: isExport ? `${format}, from Label Studio` : format,
    headers,
    records: aligned(all, headers),
  }
}

/** Drops the first characters of a text, but for their line breaks. */
async function* blankOut(text: AsyncIterable<string>, length: number) {
  let left = length
  for await (const piece of text) {
    yield left > 0 ? piece.slice(0, left).replace(/[^\n]/g, '') + piece.slice(left) : piece
    left -= piece.length
  }
}

async function* parseEach(lines: AsyncIterable<Line>): AsyncGenerator<JsonRecord> {
  for await (const record of lines) {
    if ('broken' in record) {
      yield record
      continue
    }
    const text = record.text.trim().replace(/,$/, '')
    if (!text || /^(\/\/|#|```)/.test(text)) continue
    let parsed: JsonRecord
    try {
      parsed = { line: record.line, value: parseRecord(text) }
    } catch (error) {
      parsed = { line: record.line, broken: notJson(error) }
    }
    yield parsed
  }
}

async function* documentRecords(text: AsyncIterable<string>, { file }: SheetContext): AsyncGenerator<JsonRecord> {
  let whole = ''
  for await (const piece of text) {
    whole += piece
    if (whole.length <= limits.wholeFileBytes) continue
    const limit = inMegabytes(limits.wholeFileBytes)
    throw errorIn(file, `a JSON object may have ${limit} at most. Save it as JSON Lines or as an array.`, 'too-large')
  }
  whole = whole.trimEnd().replace(/```$/, '')
  let document: unknown
  try {
    document = parseRecord(whole)
  } catch (error) {
    // Objects that follow one another, as jq prints them.
    if (/\}\s*\n\{/.test(whole)) return yield* splitSequence([whole])
    const position = Number(/position (\d+)/.exec((error as Error).message)?.[1] ?? whole.search(/\S/))
    return yield { line: countLineBreaks(whole.slice(0, position)) + 1, broken: notJson(error) }
  }
  if (!isObject(document) || isLabelStudioTask(document)) return yield { line: 1, value: document }

  const entries = Object.entries(document)
  const lists = entries.flatMap(([key, value]) => (Array.isArray(value) && isObject(value[0]) ? [key] : []))
  const list = lists.length === 1 ? lists[0] : lists.find((key) => /^(pairs|ratings|texts|data|rows)$/.test(key))
  if (list !== undefined) return yield* splitJson([whole], { key: list })
  if (lists.length > 1) throw errorIn(file, `it holds several lists: ${lists.map(quoted).join(', ')}. Keep one.`)
  if (entries.length === 0 || !entries.every(([, value]) => typeof value === 'object' && value !== null)) {
    return yield { line: 1, value: document }
  }
  yield* columnRecords(file, entries as [string, JsonObject][])
}

/** `{"source": […], "output": […]}`, or pandas' `{"source": {"0": …}}`. A record's number stands in for its line. */
function* columnRecords(file: string, columns: [string, JsonObject][]): Generator<JsonRecord> {
  const lengths = columns.map(([, values]) => Object.keys(values).length)
  if (new Set(lengths).size > 1) {
    const counts = columns.map(([name], at) => `${quoted(name)} has ${lengths[at]}`)
    throw errorIn(file, `its columns differ in length: ${counts.slice(0, 10).join(', ')}.`)
  }
  for (const [at, key] of Object.keys(columns[0][1]).entries()) {
    yield { line: at + 1, value: Object.fromEntries(columns.map(([name, values]) => [name, values[key]])) }
  }
}

type Flat = { line: number; fields: Map<string, string> } | { line: number; broken: string }

async function* flatten(records: AsyncIterable<JsonRecord>): AsyncGenerator<Flat> {
  for await (const record of records) {
    const { line } = record
    if ('broken' in record) yield record
    else if (typeof record.value === 'string') yield { line, fields: new Map([['text', record.value]]) }
    else if (!isObject(record.value)) yield { line, broken: 'a record must be an object, such as {"text": "…"}.' }
    else yield { line, fields: fieldsOf(record.value) }
  }
}

/** Inner objects become columns with dotted names, such as `meta.url`. */
export function fieldsOf(object: JsonObject, prefix = '', fields = new Map<string, string>()): Map<string, string> {
  for (const [key, value] of Object.entries(object)) {
    const name = prefix + key.trim().normalize()
    const single = Array.isArray(value) && value.length === 1 ? value[0] : value
    if (isObject(value)) fieldsOf(value, `${name}.`, fields)
    else fields.set(name, typeof single === 'object' && single ? JSON.stringify(value) : String(single ?? ''))
  }
  return fields
}

async function* aligned(records: AsyncIterable<Flat>, firstHeaders: string[]): AsyncGenerator<SheetRecord> {
  let headers = firstHeaders
  const known = new Set(headers)
  for await (const record of records) {
    if ('broken' in record) {
      yield record
      continue
    }
    const added = [...record.fields.keys()].filter((key) => !known.has(key))
    if (known.size + added.length > limits.columns) {
      yield { line: record.line, broken: `the records have more than ${limits.columns} different keys.` }
      continue
    }
    for (const key of added) known.add(key)
    if (added.length > 0) headers = [...known]
    yield { line: record.line, headers, cells: headers.map((header) => record.fields.get(header)) }
  }
}
