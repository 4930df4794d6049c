import { categoryAnswer, MOST_CHOICES } from '@/core/questions/category'
import { parseRecord } from '../../../formats/parse-record'
import { errorAt, quoted } from '../../../formats/place'
import { cleanCell } from '../../../formats/read-table'
import { byName } from '../../evaluation'
import { lookAlikes } from '../../../formats/look-alikes'
import { unworded, type AnswerReader } from './answer-reader'

/** Several labels are a list as JSON or Python writes it. */
const isList = (cell: string): boolean => /^\[\s*(["'].*)?\]$/s.test(cell)

/** One label stands alone in its cell, unless it could be taken for a list. */
export const labelsCell = (labels: string[], several: boolean): string =>
  several || isList(labels[0]) ? JSON.stringify(labels) : labels[0]

function labelsIn(cell: string, separator?: string): unknown {
  if (!isList(cell)) return separator ? cell.split(separator) : [cell]
  try {
    return parseRecord(cell)
  } catch {
    return undefined
  }
}

/** Words such as "none" and "NA" are labels like any other, since they often are. */
export function categoryReader(name: string, separator?: string): AnswerReader {
  const known = new Set<string>()
  let several = false
  return {
    roles: [],
    read({ cell, row }) {
      if (cell === '') return []
      const given = categoryAnswer.safeParse(labelsIn(cell, separator)).data
      if (!given) throw errorAt(row, `${quoted(cell)} is not a label of up to 200 characters, or a list of them.`)
      const labels = [...new Set(given.map(cleanCell).filter(Boolean))].sort(byName)
      for (const label of labels) known.add(label)
      if (known.size > MOST_CHOICES)
        throw errorAt(row, `${quoted(name)} has more than ${MOST_CHOICES} labels. Is that the right column?`)
      several ||= labels.length !== 1
      return [{ score: NaN, detail: { labels } }]
    },
    finish() {
      const labels = [...known].sort(byName)
      const joined = labels.find(
        (label) => /[;|,]/.test(label) && label.split(/[;|,]/).some((part) => known.has(part.trim())),
      )
      const absent = labels.find((label) => /^(NA|#N\/A|NaN|nan|NULL|null)$/.test(label))
      const notes = [
        ...lookAlikes('labels', labels),
        ...(joined ? [`${quoted(joined)} was read as one label. If it is several, give the separator of labels.`] : []),
        ...(absent
          ? [`${quoted(absent)} was read as a label. If it means no answer, give it as a code for missing values.`]
          : []),
      ]
      return {
        criterion: { kind: 'category', ...unworded(name), choices: labels.map((label) => ({ label })), several },
        notes,
      }
    },
  }
}
