import { usualSeverities } from '@/core/questions/spans'
import { isMissingWord, parseNumber } from '../../../formats/parse-number'
import { errorAt, quoted } from '../../../formats/place'
import { cleanCell } from '../../../formats/read-table'
import { count } from '../../../stats/format'
import { byName, type RatedSpan } from '../../evaluation'
import { lookAlikes } from '../../../formats/look-alikes'
import { unworded, type AnswerReader, type AnswerRow } from './answer-reader'

const MOST = { severities: 10, categories: 100 }

const filled = (cell = ''): string | undefined => (cell === '' || isMissingWord(cell) ? undefined : cell)

const usualWeight = (severity: string): number | undefined =>
  /^(neutral|no.?error)$/i.test(severity)
    ? 0
    : usualSeverities.find(({ label }) => label === severity.toLowerCase())?.weight

/** Offsets count in the text as the file has it, and we keep that text trimmed and normalised. */
function placeOf({ row, raw }: AnswerRow, side: RatedSpan['side']): { start: number; end: number } {
  const [from, to] = [row.values.start ?? '', row.values.end ?? '']
  const [start, end] = [from, to].map(parseNumber)
  if (!(Number.isSafeInteger(start) && Number.isSafeInteger(end) && start >= 0 && start <= end))
    throw errorAt(row, `${quoted(from)} to ${quoted(to)} is no span. Give whole numbers from 0, with the start first.`)
  const text = raw(side)
  if (!text) return { start, end }
  const points = [...text]
  if (end > points.length) {
    const counting = 'Offsets count code points from 0, and leave out the end.'
    throw errorAt(row, `the span ends at ${end}, but the ${side} has ${points.length} characters. ${counting}`)
  }
  const kept = cleanCell(text)
  if (kept === text) return { start, end }
  // The added letter keeps the spaces before the offset from being trimmed.
  const moved = (offset: number) =>
    Math.min([...cleanCell(`${points.slice(0, offset).join('')}x`)].length - 1, [...kept].length)
  return { start: moved(start), end: moved(end) }
}

/** A row is one mark. A row without a span is a text judged free of errors, unless it has a weight. */
export function spansReader(name: string): AnswerReader {
  const [severities, categories] = [new Map<string, number>(), new Set<string>()]
  let [omissions, unweighed] = [false, 0]

  function spanIn(answer: AnswerRow): RatedSpan | undefined {
    const { row } = answer
    const [given, severity = '', category] = [row.values.weight, row.values.severity, row.values.category].map(filled)
    const placed = Boolean(filled(row.values.start) ?? filled(row.values.end))
    if (!placed && given === undefined) {
      if (usualWeight(severity)) unweighed++
      return undefined
    }
    const weight = given === undefined ? usualWeight(severity) : parseNumber(given)
    if (weight === undefined)
      throw errorAt(
        row,
        `the severity ${quoted(severity)} has no weight. Write minor or major, or add a "weight" column.`,
      )
    if (!(weight >= 0 && weight <= 1000))
      throw errorAt(row, `the weight ${quoted(given ?? '')} is not a number from 0 to 1000.`)
    if (!placed && weight === 0) return undefined
    const where = filled(row.values.side)?.toLowerCase() ?? 'output'
    if (!['output', 'target', 'source'].includes(where))
      throw errorAt(row, `the side ${quoted(where)} is not output or source.`)
    const side = where === 'source' ? 'source' : 'output'

    omissions ||= side === 'source'
    if (severity) severities.set(severity, Math.max(weight, severities.get(severity) ?? 0))
    if (category) categories.add(category)
    if (severities.size > MOST.severities || severity.length > 60)
      throw errorAt(row, `there may be ${MOST.severities} severities of up to 60 characters. Is that the right column?`)
    if (categories.size > MOST.categories || (category?.length ?? 0) > 200)
      throw errorAt(
        row,
        `there may be ${MOST.categories} categories of up to 200 characters. Is that the right column?`,
      )
    return {
      side,
      ...(placed ? placeOf(answer, side) : { start: 0, end: 0 }),
      severity,
      ...(category && { category }),
      weight,
    }
  }

  return {
    roles: ['side', 'start', 'end', 'category', 'severity', 'weight'],
    read(answer) {
      const span = spanIn(answer)
      return [{ score: span?.weight ?? 0, detail: { spans: span ? [span] : [] } }]
    },
    finish: () => ({
      criterion: {
        kind: 'spans',
        ...unworded(name),
        severities: [...severities]
          .map(([label, weight]) => ({ label, weight }))
          .sort((a, b) => a.weight - b.weight || byName(a.label, b.label)),
        categories: [...categories].sort(byName),
        omissions,
      },
      notes: [
        ...lookAlikes('severities', severities.keys()),
        ...lookAlikes('categories', categories),
        ...(unweighed > 0
          ? [`Rows with a severity but neither a span nor a weight (${count(unweighed)}) add no penalty.`]
          : []),
      ],
    }),
  }
}
