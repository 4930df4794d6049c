import { decode } from './decode'
import { peek } from './peek'
import { errorIn } from './place'
import { tidyRatingExport } from './rating-exports'
import { guessDialect, readCsv } from './read-csv'
import { looksLikeJson, readJson } from './read-json'
import { readPlainText, type TextUnit } from './read-plain-text'
import { readXlsx } from './read-xlsx'
import type { LayoutOptions, Sheet, SheetContext } from './sheet'
import type { Unpacked } from './unpack'

export interface SheetOptions extends LayoutOptions {
  /** Such as `windows-1251`. By default UTF-8, UTF-16, UTF-32 and Windows-1252 are told apart. */
  encoding?: string
  /** What makes one text in plain text. By default a line, but a whole file within a folder or archive. */
  textPer?: TextUnit
  /** Reads plain lines, whatever the content looks like. */
  asLines?: boolean
}

/** The tables of one plain file. An empty file has none, and only a workbook can have several. */
export async function* sheetsOf(file: Unpacked, options: SheetOptions, context: SheetContext): AsyncGenerator<Sheet> {
  if ('workbook' in file) {
    for (const sheet of await readXlsx(file.workbook, context)) yield await tidyRatingExport(sheet, context)
  } else {
    const sheet = await readSheet(file, options, context)
    if (sheet) yield sheet
  }
}

/** Reads text in whichever format its content shows. The name only settles doubts. */
async function readSheet(
  file: Extract<Unpacked, { bytes: unknown }>,
  options: SheetOptions,
  context: SheetContext,
): Promise<Sheet | undefined> {
  const decoded = decode(file.name, file.bytes, { encoding: options.encoding, onWarning: context.warn })
  const { head, complete, all: text } = await peek(decoded, 128 * 1024, (piece) => piece.length)
  const start = head.join('')
  if (complete && !start.trim()) return undefined
  if (options.asLines) return readPlainText(text, 'line')
  const named = (extensions: string) => new RegExp(`\\.(${extensions})(\\.gz)?$`, 'i').test(file.name)

  if (looksLikeJson(start) || named('json|jsonl|ndjson')) {
    return tidyRatingExport(await readJson(text, start, context), context)
  }
  if (/^\s*<(!doctype html|html|\?xml)/i.test(start.slice(0, 200))) {
    throw errorIn(file.name, 'this is a web page or XML. Save the data as CSV, xlsx, JSON or plain text.')
  }
  const dialect = guessDialect(start, complete, context.roles, options.noHeader)
  const wantsOnlyText = Object.entries(context.roles).every(([role, { required }]) => !required || role === 'text')
  const isTable = named('csv|tsv|tab') || dialect.recognised || context.options.columns?.text?.startsWith('#')
  if ('text' in context.roles && wantsOnlyText && !isTable) {
    return readPlainText(text, options.textPer ?? (file.member === undefined ? 'line' : 'file'), file.member)
  }
  return tidyRatingExport(await readCsv(text, dialect, context), context)
}
