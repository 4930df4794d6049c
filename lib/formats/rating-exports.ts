import { labelStudioCell } from './label-studio'
import { parseRecord } from './parse-record'
import { peek } from './peek'
import { fieldsOf, isObject } from './read-json'
import type { Sheet, SheetContext, SheetRecord } from './sheet'

/** Undoes the habits of MTurk's batch results and Label Studio's flat exports. Other tables pass unchanged. */
export async function tidyRatingExport(sheet: Sheet, context: SheetContext): Promise<Sheet> {
  const has = (...names: string[]) => names.every((name) => sheet.headers.includes(name))
  if (has('WorkerId')) return tidyMturk(await spreadTaskAnswers(sheet), context)
  if (!has('annotator', 'annotation_id')) return sheet
  async function* records() {
    for await (const record of sheet.records) {
      yield 'cells' in record ? { ...record, cells: record.cells.map((cell) => cell && labelStudioCell(cell)) } : record
    }
  }
  return { ...sheet, format: `${sheet.format}, from Label Studio`, records: records() }
}

/** MTurk can put a whole form into one cell, as `[{"fluency": 4}]`. Each answer in it gets a column of its own. */
async function spreadTaskAnswers(sheet: Sheet): Promise<Sheet> {
  const at = sheet.headers.indexOf('Answer.taskAnswers')
  if (at < 0) return sheet
  const answersOf = (record: SheetRecord) => {
    try {
      const [form] = 'cells' in record ? [parseRecord(record.cells[at] || '{}')].flat() : []
      return isObject(form) ? fieldsOf(form, 'Answer.') : undefined
    } catch {
      return undefined
    }
  }
  const { head, all } = await peek(sheet.records, 1000)
  const questions = [...new Set(head.flatMap((record) => [...(answersOf(record)?.keys() ?? [])]))]
  const headers = [...sheet.headers, ...questions]

  async function* records(): AsyncGenerator<SheetRecord> {
    for await (const record of all) {
      const answers = answersOf(record)
      if ('broken' in record) yield record
      else if (!answers) yield { line: record.line, broken: 'Answer.taskAnswers does not hold a form as JSON.' }
      else
        yield {
          ...record,
          headers,
          cells: [...record.cells.slice(0, sheet.headers.length), ...questions.map((name) => answers.get(name) ?? '')],
        }
    }
  }
  return { ...sheet, headers, records: records() }
}

function tidyMturk(sheet: Sheet, { file, warn }: SheetContext): Sheet {
  // Crowd HTML saves a group of radio buttons as one true-or-false column per button: Answer.fluency.1, .2 and so on.
  const groups = new Map<string, { at: number; point: string }[]>()
  for (const [at, header] of sheet.headers.entries()) {
    const [, question, point] = /^(Answer\..+?)\.(-?\d+)(?:\.on)?$/.exec(header) ?? []
    if (question && !sheet.headers.includes(question))
      groups.set(question, [...(groups.get(question) ?? []), { at, point }])
  }
  const headers = [...sheet.headers, ...groups.keys()]
  const status = sheet.headers.indexOf('AssignmentStatus')

  async function* records(): AsyncGenerator<SheetRecord> {
    let rejected = 0
    for await (const record of sheet.records) {
      if ('broken' in record) {
        yield record
      } else if (record.cells[status] === 'Rejected') {
        rejected++
      } else {
        const chosen = [...groups.values()].map((buttons) =>
          buttons.flatMap(({ at, point }) => (/^true$/i.test(record.cells[at] ?? '') ? [point] : [])).join(', '),
        )
        yield { line: record.line, headers, cells: [...record.cells.slice(0, sheet.headers.length), ...chosen] }
      }
    }
    if (rejected > 0) warn(`${file}: assignments marked Rejected were left out (${rejected}).`)
  }
  return { ...sheet, format: `${sheet.format}, from MTurk`, headers, records: records() }
}
