import { isMissingWord, parseNumber } from '../../../formats/parse-number'
import { errorAt, quoted } from '../../../formats/place'
import { plainName } from '../../../formats/roles'
import { count } from '../../../stats/format'
import { unworded, type AnswerReader, type AnswerRow, type ReadAnswer } from './answer-reader'

/** The rank, in a file, of an output that was neither the best nor the worst. */
export const MIDDLE = 'middle'

/** Each answer is a pair of outputs, so the work grows with the square of this. */
const MOST_RANKED = 100

const FIRST = /^((system|model|output|text)?a|left|first)$/
const SECOND = /^((system|model|output|text)?b|right|second)$/
const TIE = /^(tied?|tiebothbad|draw|equal|same|both|neither)$/

/** The ranks of the two sides. A side's name wins over a system that happens to be called "a" or "b". */
function ranksOf(choice: string, systems: string[]): number[] | undefined {
  const word = plainName(choice)
  if (TIE.test(word) || choice === '=') return [1, 1]
  const side = FIRST.test(word) ? 0 : SECOND.test(word) ? 1 : systems.indexOf(choice)
  return side < 0 ? undefined : [1 + side, 2 - side]
}

/**
 * Reads rows that each hold a pair and a choice, or one output and its rank. Meeting a pair twice is part of many
 * designs, so each time counts, unless the user chose a rule for repeated ratings.
 */
export function comparisonReader(name: string, { keepRepeats }: { keepRepeats: boolean }): AnswerReader {
  /** The ranks given on each screen of a rater, and how often each rater has met each pair. */
  const [screens, meetings] = [new Map<string, number[]>(), new Map<string, number>()]
  let [ties, repeats, selfComparisons] = [false, 0, 0]

  function readPair({ row, cell, rater }: AnswerRow): ReadAnswer[] {
    const { item, system_a = '', system_b = '', output_a, output_b, choice = cell } = row.values
    const systems = [system_a, system_b]
    const ranks = ranksOf(choice, systems)
    if (!ranks && (choice === '' || isMissingWord(choice))) return []
    if (!ranks) throw errorAt(row, `the choice ${quoted(choice)} is not a, b, tie or one of the row's two systems.`)
    if (system_a === system_b && system_a !== '') {
      selfComparisons++
      return []
    }
    const key = JSON.stringify([item, rater, ...systems])
    const earlier = keepRepeats ? (meetings.get(key) ?? 0) : 0
    meetings.set(key, earlier + 1)
    repeats += Number(earlier > 0)
    ties ||= ranks[0] === ranks[1]
    const screen = `${system_a} | ${system_b}${earlier > 0 ? ` | ${earlier + 1}` : ''}`
    return [output_a, output_b].map((output, position) => ({
      of: { system: systems[position], output },
      score: ranks[position],
      detail: { screen, position },
    }))
  }

  function readRank({ row, cell, rater }: AnswerRow): ReadAnswer[] {
    const { item, screen = '', rank = cell, position = '' } = row.values
    if (rank === '' || isMissingWord(rank)) return []
    const score = parseNumber(rank)
    if (!(score >= 1 && score <= 1e6) && rank.toLowerCase() !== MIDDLE)
      throw errorAt(row, `the rank ${quoted(rank)} is not a number from 1, which is the best.`)
    const place = parseNumber(position)
    if (position !== '' && !(Number.isInteger(place) && place >= 1))
      throw errorAt(row, `the position ${quoted(position)} is not a whole number from 1, which was shown first.`)
    const key = JSON.stringify([item, rater, screen])
    const ranks = screens.get(key) ?? screens.set(key, []).get(key)!
    ties ||= ranks.some((other) => other === score)
    if (ranks.push(score) > MOST_RANKED)
      throw errorAt(
        row,
        `more than ${MOST_RANKED} outputs are ranked at once. A "screen" column would tell rankings apart.`,
      )
    return [{ score, detail: { screen, position: position === '' ? undefined : place - 1 } }]
  }

  return {
    roles: ['system_a', 'system_b', 'output_a', 'output_b', 'choice', 'screen', 'rank', 'position'],
    read(answer) {
      const { system, system_a, system_b } = answer.row.values
      if (system_a || system_b) return readPair(answer)
      if (system !== undefined) return readRank(answer)
      const columns = '"system_a", "system_b" and "choice", or "screen", "system" and "rank"'
      throw errorAt(answer.row, `a comparison needs the columns ${columns}.`)
    },
    finish() {
      const rankings = [...screens.values()]
      const ranked = rankings.some((ranks) => ranks.length > 2) ? 'ranking' : 'pair'
      const form = rankings.some((ranks) => ranks.some(Number.isNaN)) ? 'best-worst' : ranked
      const alone = rankings.filter((ranks) => ranks.length === 1).length
      const notes = [
        repeats > 0 && `Choices between two outputs that the same rater had met before (${count(repeats)}) all count.`,
        selfComparisons > 0 && `Comparisons of a system with itself (${count(selfComparisons)}) were left out.`,
        alone > 0 &&
          `Rankings of a single output (${count(alone)}) order nothing. The rows of one ranking need the same item, rater and screen.`,
      ].filter((note) => note !== false)
      return { criterion: { kind: 'comparison', ...unworded(name), form, ties }, notes }
    },
  }
}
