import { peek } from './peek'
import type { Sheet, SheetContext, SheetRecord } from './sheet'

export const isQualtrics = ({ headers }: Sheet): boolean =>
  (headers.includes('ResponseId') && headers.some((name) => /^(StartDate|Finished|RecordedDate|Q\d)/.test(name))) ||
  (headers.includes('StartDate') && headers.includes('Finished'))

/** What the column `Status` says of a response that no participant gave, as words and as numbers. */
const NOT_REAL = /^(Survey Preview|Survey Test|Spam|Preview Spam|Imported Spam|Offline Preview|1|2|8|9|12|17)$/i

const isImportIds = (record?: SheetRecord) =>
  record && 'cells' in record && /^\{\s*["']ImportId["']/.test(record.cells[0]?.trim() ?? '')

/** Below its header, Qualtrics writes the wording of the questions and, except in a workbook, a row of internal ids. */
export async function tidyQualtrics(sheet: Sheet, { file, warn }: SheetContext): Promise<Sheet> {
  const { head, all } = await peek(sheet.records, 2)
  const [first] = head
  const isWording =
    first && 'cells' in first && first.cells.some((cell) => /^(Response ID|Start Date)$/.test(cell ?? ''))
  const headerRows = isImportIds(head[1]) ? 2 : isWording || isImportIds(first) ? 1 : 0
  const [status, finished] = ['Status', 'Finished'].map((name) => sheet.headers.indexOf(name))

  async function* records(): AsyncGenerator<SheetRecord> {
    let [seen, tests, unfinished] = [0, 0, 0]
    for await (const record of all) {
      if (seen++ < headerRows) continue
      const cells = 'cells' in record ? record.cells : []
      if (NOT_REAL.test(cells[status]?.trim() ?? '')) {
        tests++
        continue
      }
      if (/^(0|false)$/i.test(cells[finished]?.trim() ?? '')) unfinished++
      yield record
    }
    if (tests > 0) warn(`${file}: responses that Qualtrics marks as previews, tests or spam were left out (${tests}).`)
    if (unfinished > 0)
      warn(`${file}: responses that were not finished count with the answers they have (${unfinished}).`)
  }
  return {
    ...sheet,
    format: `${sheet.format}, from Qualtrics`,
    wording: isWording ? first.cells : undefined,
    records: records(),
  }
}
