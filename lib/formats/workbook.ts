import path from 'node:path'
import { columnOf, findMerges, type Merge, mergeFiller } from './merged-cells'
import { xmlElements, type XmlElement } from './xml-elements'

/** Opens a file inside a workbook's zip, if it is there. */
export type OpenPart = (name: string) => Promise<AsyncIterable<Uint8Array> | undefined>

/** A row with only the cells that hold something, by their column from 0. */
export interface SparseRow {
  line: number
  cells: Map<number, string>
  /** Whether it shares a merged cell with the row above. */
  continues?: boolean
}

export interface Worksheet {
  name: string
  hidden: boolean
  /** Streams the rows that hold something. A cell that is merged downwards is in each of its rows. Each call starts anew. */
  rows(): AsyncGenerator<SparseRow>
}

/** What the cells of all sheets refer to. */
interface Shared {
  strings: string[]
  /** By style. */
  showsDate: boolean[]
  /** The day that a date counts from, in milliseconds. */
  epoch: number
}

/**
 * The sheets of an xlsx workbook (ECMA-376). Libraries return a sheet as a full grid, in which one stray cell in the
 * far corner makes billions of empty ones, and build it without a pause.
 */
export async function openWorkbook(openPart: OpenPart): Promise<Worksheet[]> {
  async function* partElements(part: string | undefined) {
    const bytes = part && (await openPart(part))
    if (bytes) yield* xmlElements(bytes)
  }
  const visit = async (part: string | undefined, each: (element: XmlElement) => void) => {
    for await (const elements of partElements(part)) elements.forEach(each)
  }

  // Each part is found by its id, and by the last word of its type.
  const parts = new Map<string | undefined, string>()
  await visit('xl/_rels/workbook.xml.rels', ({ attributes: { Id, Type = '', Target } }) => {
    if (!Target) return
    const part = path.posix.resolve('/xl', Target).slice(1)
    parts.set(Id, part).set(path.posix.basename(Type), part)
  })

  const shared: Shared = { strings: [], showsDate: [], epoch: Date.UTC(1899, 11, 30) }
  const sheets: Worksheet[] = []
  await visit('xl/workbook.xml', ({ name, attributes }) => {
    if (name === 'workbookPr' && /^(1|true)$/.test(attributes.date1904 ?? '')) shared.epoch = Date.UTC(1904, 0, 1)
    if (name !== 'sheet') return
    const part = parts.get(attributes.id)
    let merges: Merge[] | undefined
    async function* rows() {
      merges ??= await findMerges(part ? await openPart(part) : undefined)
      const fill = mergeFiller(merges)
      for await (const row of rowsOf(partElements(part), shared)) yield { ...row, continues: fill(row.line, row.cells) }
    }
    sheets.push({ name: attributes.name ?? '', hidden: /hidden/i.test(attributes.state ?? ''), rows })
  })

  let text = ''
  await visit(parts.get('sharedStrings') ?? 'xl/sharedStrings.xml', (element) => {
    if (isText(element)) text += element.text
    if (element.name !== 'si') return
    shared.strings.push(unescaped(text))
    text = ''
  })

  const ownFormats = new Map<number, boolean>()
  await visit(parts.get('styles') ?? 'xl/styles.xml', ({ name, parent, attributes: { numFmtId, formatCode = '' } }) => {
    const id = Number(numFmtId)
    if (name === 'numFmt' && parent === 'numFmts') ownFormats.set(id, isDateFormat(formatCode))
    if (name === 'xf' && parent === 'cellXfs') shared.showsDate.push(ownFormats.get(id) ?? isBuiltInDate(id))
  })
  return sheets
}

/** Stands for a formula that has no saved result, as in a workbook that a script wrote. */
export const UNCALCULATED = '#UNCALCULATED'

async function* rowsOf(chunks: AsyncIterable<XmlElement[]>, shared: Shared): AsyncGenerator<SparseRow> {
  let cells = new Map<number, string>()
  let [line, column, stored, hasFormula] = [0, -1, '', false]
  for await (const elements of chunks) {
    for (const element of elements) {
      // A row or cell without an address follows the one before it.
      const { name, attributes } = element
      if (name === 'v' || isText(element)) stored += element.text
      else if (name === 'f') hasFormula = true
      else if (name === 'c') {
        column = attributes.r ? columnOf(attributes.r) : column + 1
        // A formula whose result is the empty text says so with its type.
        const lacking = hasFormula && attributes.t !== 'str' ? UNCALCULATED : ''
        const text = stored ? cellText(stored, attributes, shared) : lacking
        if (text) cells.set(column, text.replace(/\r\n?/g, '\n'))
        stored = ''
        hasFormula = false
      } else if (name === 'row') {
        line = Number(attributes.r) || line + 1
        if (cells.size > 0) yield { line, cells }
        cells = new Map()
        column = -1
      }
    }
  }
}

/** `rPh` holds the pronunciation of Japanese text, which is no part of the text. */
const isText = ({ name, parent }: XmlElement) => name === 't' && parent !== 'rPh'

function cellText(stored: string, { t: type = 'n', s: style }: XmlElement['attributes'], shared: Shared): string {
  switch (type) {
    case 's':
      if (shared.strings[Number(stored)] === undefined) throw new Error('a cell refers to a text that is missing')
      return shared.strings[Number(stored)]
    case 'b':
      return String(stored === '1')
    case 'd':
      return dateText(Date.parse(stored))
    case 'n':
      if (shared.showsDate[Number(style)]) return dateText(shared.epoch + Math.round(Number(stored) * 86_400_000))
      // Whole numbers keep every digit. Others lose the noise that Excel stores, as in 0.10000000000000001.
      return /^-?\d+$/.test(stored) ? stored : String(Number(stored))
    default:
      return unescaped(stored)
  }
}

const dateText = (time: number) => new Date(time).toJSON()?.replace('T00:00:00.000Z', '') ?? ''

/** A workbook spells control characters as `_x001B_`. */
const unescaped = (text: string) =>
  text.replace(/_x([0-9A-Fa-f]{4})_/g, (_, code: string) => String.fromCharCode(parseInt(code, 16)))

/** A date is a number whose format shows it as one. Excel allows a format 255 characters. */
const isDateFormat = (code: string) => /[dmyhs]/i.test(code.slice(0, 255).replace(/"[^"]*"|[\\_*].|\[[^\]]*\]/g, ''))

const isBuiltInDate = (id: number) =>
  (id >= 14 && id <= 22) ||
  (id >= 27 && id <= 36) ||
  (id >= 45 && id <= 58 && id !== 48 && id !== 49) ||
  (id >= 71 && id <= 81)
