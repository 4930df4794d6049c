import type { Remedy } from '@/core/error'
import { isMissingWord } from '../../../formats/parse-number'
import { errorAt, quoted, type Place } from '../../../formats/place'
import { quotedList } from '../../../formats/roles'
import { count } from '../../../stats/format'
import type { Scale } from '../../../stats/panel'
import { bareScale, MOST_POINTS } from '../../criterion'
import { foldedWords, holdsSeveral, isDate, scoreIn } from '../score-cell'
import type { AnswerReader } from './answer-reader'

const MOST_DECIMALS = 3

function decimalsOf(score: number): number {
  let places = 0
  while (places < MOST_DECIMALS && Number(score.toFixed(places)) !== score) places++
  return places
}

/** What surveys commonly use for "no answer". */
const MISSING_CODES = [-9999, -999, -99, -98, -88, -77, -66, -9, -1, 77, 88, 98, 99, 999, 9999]

const asMissing = (cell: string): Remedy => ({
  form: 'If it means no rating, give it as a code for missing values in the upload form.',
  command: `If it means no rating, add --missing ${/^[-\w.]+$/.test(cell) ? cell : quoted(cell)}.`,
})

/** Without a `stated` scale, it runs over the `labels` from 1, or else over the whole points that cover the ratings. */
export function scaleReader(name: string, stated?: Scale, labels: string[] = []): AnswerReader {
  const lowest = stated?.[0] ?? 1
  const worded: Scale = [lowest, lowest + labels.length - 1]
  const points = new Map(labels.map((label, step) => [foldedWords(label), lowest + step]))
  /** How often each score was given, while they are few enough for one of them to stand out. */
  const given = new Map<number, number>()
  let [min, max] = stated ?? [Infinity, -Infinity]
  let decimals = Math.max(0, ...(stated ?? []).map(decimalsOf))
  let [missingWords, inWords] = [0, false]

  function refuse(cell: string, place: Place): never {
    const score = `the score ${quoted(cell)}`
    if (isDate(cell))
      throw errorAt(place, `${score} is a date. A spreadsheet makes one of a rating such as 3/5. Put the number back.`)
    if (holdsSeveral(cell))
      throw errorAt(place, `${score} holds more than one number. Keep the one that is the rating.`)
    if (labels.length > 0)
      throw errorAt(place, `${score} is none of the labels ${quotedList(labels)}.`, 'invalid', asMissing(cell))
    if (cell.startsWith('#') || !/\p{L}/u.test(cell))
      throw errorAt(place, `${score} is not a number. Leave the cell empty for a missing rating.`)
    if (given.size > 0) throw errorAt(place, `${score} is not a number.`, 'invalid', asMissing(cell))
    const only = name === 'score' ? 'category' : quoted(`${name}=category`)
    throw errorAt(place, `${score} is not a number.`, 'invalid', {
      form: 'In the upload form, choose categories as the kind of answer, or list the words of the scale from its lowest point.',
      command: `If the words are points of a scale, list them from the lowest with --labels "a,b,c". If they have no order, add --kind ${only}.`,
    })
  }

  function suspectCodes(): string[] {
    // A spreadsheet counts days from 1900, and these are the years 1982 to 2064.
    if (!stated && min > 30_000 && max < 60_000)
      return [`The scores of ${quoted(name)} look like dates that a spreadsheet saved as numbers. Check the file.`]
    const others = [...given.keys()].filter((score) => !MISSING_CODES.includes(score))
    if (stated || others.length === 0 || Math.max(...others) > 10 || Math.min(...others) < -5) return []
    const standsOut = (code: number) =>
      given.has(code) && (code !== -1 || (Math.min(...others) > 0 && Math.max(...others) > 2))
    return MISSING_CODES.filter(standsOut).map(
      (code) =>
        `The score ${code} of ${quoted(name)} (${count(given.get(code)!)}) lies apart from the others, and counts as a rating. If it means no rating, give it as a code for missing values.`,
    )
  }

  return {
    roles: [],
    read({ cell, row }) {
      if (cell === '') return []
      const point = points.size > 0 ? points.get(foldedWords(cell)) : undefined
      if (point === undefined && isMissingWord(cell)) {
        missingWords++
        return []
      }
      const score = point ?? scoreIn(cell)
      if (!(Math.abs(score) <= 1e9)) refuse(cell, row)
      inWords ||= point !== undefined
      if (!stated) [min, max] = [Math.min(min, Math.floor(score)), Math.max(max, Math.ceil(score))]
      if (inWords && stated && stated[1] !== worded[1])
        throw errorAt(
          row,
          `there are ${labels.length} labels, but the scale ${min}..${max} of ${quoted(name)} has ${max - min + 1} points.`,
        )

      const [low, high] = stated ?? (inWords ? worded : [min, max])
      const stray = [score, min, max].find((each) => each < low || each > high)
      if (stray !== undefined) {
        const remedy = MISSING_CODES.includes(stray) ? asMissing(String(stray)) : undefined
        throw errorAt(
          row,
          `the score ${stray} is outside the scale ${low}..${high} of ${quoted(name)}.`,
          'invalid',
          remedy,
        )
      }
      if (max - min >= MOST_POINTS)
        throw errorAt(row, `with the score ${score}, the scale has too many points. Is that the right column?`)
      if (!Number.isInteger(score)) decimals = Math.max(decimals, decimalsOf(score))
      if (given.size < 200) given.set(score, (given.get(score) ?? 0) + 1)
      return [{ score }]
    },
    finish: () => ({
      criterion: {
        ...bareScale(name, inWords ? worded : [min, max]),
        ...(inWords && { labels: Object.fromEntries(labels.map((label, step) => [lowest + step, label])) }),
        ...(!stated && !inWords && { scaleInferred: true }),
        ...(decimals > 0 && { decimals }),
      },
      notes: [
        ...(missingWords > 0
          ? [`Scores such as “NA” (${count(missingWords)}) were read as missing ratings of ${quoted(name)}.`]
          : []),
        ...suspectCodes(),
      ],
    }),
  }
}
