import { labelStudioCell } from './label-studio'
import { parseRecord } from './parse-record'
import { peek } from './peek'
import { fieldsOf, isObject } from './read-json'
import { isQualtrics, tidyQualtrics } from './qualtrics'
import { sampled, variesWithin } from './sample'
import type { Sheet, SheetContext, SheetRecord } from './sheet'

/** Undoes the habits of the exports of MTurk, Qualtrics and Label Studio. Other tables pass unchanged. */
export async function tidyRatingExport(sheet: Sheet, context: SheetContext): Promise<Sheet> {
  if (context.options.trusted) return sheet
  const has = (...names: string[]) => names.every((name) => sheet.headers.includes(name))
  if (has('WorkerId') || sheet.headers.some((header) => header.startsWith('Answer.')))
    return tidyMturk(await spreadTaskAnswers(sheet), context)
  if (has('annotator', 'annotation_id')) return tidyLabelStudio(sheet)
  return isQualtrics(sheet) ? tidyQualtrics(sheet, context) : sheet
}

/** Its flat exports mix answers with uploaded data. Only answers are wrapped in JSON, or differ within a task. */
async function tidyLabelStudio(given: Sheet): Promise<Sheet> {
  const { sample, ...sheet } = await sampled(given)
  const bookkeeping = ['annotation_id', 'created_at', 'updated_at', 'lead_time', 'agreement']
  const id = sheet.headers.indexOf('id')
  const answers = sheet.headers.filter((header, at) => {
    if (header === 'annotator' || bookkeeping.includes(header)) return false
    return sample.some((row) => labelStudioCell(row[at]) !== row[at]) || (id >= 0 && variesWithin(sample, [id], at))
  })
  async function* records() {
    for await (const record of sheet.records) {
      yield 'cells' in record ? { ...record, cells: record.cells.map((cell) => cell && labelStudioCell(cell)) } : record
    }
  }
  return { ...sheet, format: `${sheet.format}, from Label Studio`, answers, bookkeeping, records: records() }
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

const MTURK_OWN =
  /^(HIT\w+|Title|Description|Keywords|Reward|\w+Time|MaxAssignments|RequesterAnnotation|\w+InSeconds|Expiration|NumberOfSimilarHITs|Assignment\w+|RequesterFeedback|\w+ApprovalRate|Approve|Reject|Answer\.taskAnswers)$/

async function tidyMturk(given: Sheet, { file, warn }: SheetContext): Promise<Sheet> {
  const { sample, ...sheet } = await sampled(given)
  // Crowd HTML saves a group of radio buttons as one true-or-false column per button: Answer.fluency.1, .2 and so on.
  const groups = new Map<string, { at: number; point: string }[]>()
  for (const [at, header] of sheet.headers.entries()) {
    const [, question, point] = /^(Answer\..+?)\.(-?\d+(?:\.\d)?|[^.]+)(?:\.on)?$/.exec(header) ?? []
    const isButton = sample.every((row) => /^(true|false|)$/i.test(row[at])) && !/^(on|label)$/.test(point)
    if (question && isButton && !sheet.headers.includes(question))
      groups.set(question, [...(groups.get(question) ?? []), { at, point }])
  }
  const headers = [...sheet.headers, ...groups.keys()]
  const buttons = [...groups.values()].flat().map(({ at }) => headers[at])
  const bookkeeping = headers.filter((header) => MTURK_OWN.test(header) || buttons.includes(header))
  const answers = headers.filter((header) => header.startsWith('Answer.') && !bookkeeping.includes(header))
  const status = sheet.headers.indexOf('AssignmentStatus')

  async function* records(): AsyncGenerator<SheetRecord> {
    let rejected = 0
    for await (const record of sheet.records) {
      if ('broken' in record) {
        yield record
      } else if (record.cells[status] === 'Rejected') {
        rejected++
      } else {
        const chosen = [...groups.values()].map((group) => {
          const points = group.flatMap(({ at, point }) => (/^true$/i.test(record.cells[at] ?? '') ? [point] : []))
          return points.length > 1 ? JSON.stringify(points) : (points[0] ?? '')
        })
        yield { line: record.line, headers, cells: [...record.cells.slice(0, sheet.headers.length), ...chosen] }
      }
    }
    if (rejected > 0) warn(`${file}: assignments marked Rejected were left out (${rejected}).`)
  }
  return { ...sheet, format: `${sheet.format}, from MTurk`, headers, answers, bookkeeping, records: records() }
}
