import { isMissingWord, parseNumber } from '../../../formats/parse-number'
import { errorAt, quoted, type Place } from '../../../formats/place'
import { count } from '../../../stats/format'
import type { Scale } from '../../../stats/panel'
import { bareScale, MOST_POINTS } from '../../criterion'
import type { AnswerReader } from './answer-reader'

function parseScore(cell: string, place: Place): number {
  // Survey tools write a point with its words, as in "4 - Good".
  const score = parseNumber(cell.replace(/[-–:=(]\s*\p{L}.*$/su, '').trimEnd())
  if (Math.abs(score) <= 1e9) return score
  throw errorAt(place, `the score ${quoted(cell)} is not a number. Leave the cell empty for a missing rating.`)
}

const MOST_DECIMALS = 3

function decimalsOf(score: number): number {
  let places = 0
  while (places < MOST_DECIMALS && Number(score.toFixed(places)) !== score) places++
  return places
}

/** Without a `stated` scale, it runs over the whole points that cover the ratings. */
export function scaleReader(name: string, stated?: Scale): AnswerReader {
  let [min, max] = stated ?? [Infinity, -Infinity]
  let decimals = Math.max(0, ...(stated ?? []).map(decimalsOf))
  let missingWords = 0
  return {
    roles: [],
    read({ cell, row }) {
      if (cell === '') return []
      if (isMissingWord(cell)) {
        missingWords++
        return []
      }
      const score = parseScore(cell, row)
      if (stated && (score < min || score > max))
        throw errorAt(row, `the score ${score} is outside the scale ${min}..${max} of ${quoted(name)}.`)
      if (!stated) [min, max] = [Math.min(min, Math.floor(score)), Math.max(max, Math.ceil(score))]
      if (max - min >= MOST_POINTS)
        throw errorAt(row, `with the score ${score}, the scale has too many points. Is that the right column?`)
      if (!Number.isInteger(score)) decimals = Math.max(decimals, decimalsOf(score))
      return [{ score }]
    },
    finish: () => ({
      criterion: {
        ...bareScale(name, [min, max]),
        ...(!stated && { scaleInferred: true }),
        ...(decimals > 0 && { decimals }),
      },
      notes:
        missingWords > 0
          ? [`Scores such as “NA” (${count(missingWords)}) were read as missing ratings of ${quoted(name)}.`]
          : [],
    }),
  }
}
