import type { SignatureValue } from '../../signature'
import type { Finding } from '../metric'
import { tooLongToAlign } from './alignments'
import { BeamTable, type Alignment } from './beam-table'
import { lexicalMetric } from './lexical-metric'
import { numberWords, pythonSplit } from './tokens'

// sacreBLEU's limits. Scores depend on them.
const LONGEST_SHIFT = 10
const FARTHEST_SHIFT = 50
const MOST_CANDIDATES = 1000

/** Moving `length` output words from `start` to before the word at `target`. */
interface Shift {
  start: number
  length: number
  target: number
}

/** Shifts that move a wrong run of the output next to where the reference has it. Stops once there are `limit`. */
function candidateShifts(reference: number[], output: number[], alignment: Alignment, limit: number): Shift[] {
  const { partner, sourceWrong, outputWrong } = alignment
  const shifts: Shift[] = []
  for (let start = 0; start < output.length && shifts.length < limit; start++) {
    const last = Math.min(reference.length - 1, start + FARTHEST_SHIFT)
    for (let home = Math.max(0, start - FARTHEST_SHIFT); home <= last; home++) {
      const longest = Math.min(LONGEST_SHIFT, output.length - start, reference.length - home)
      let wrongHere = false
      let wrongThere = false
      for (let length = 1; length <= longest && output[start + length - 1] === reference[home + length - 1]; length++) {
        wrongHere ||= outputWrong[start + length - 1]
        wrongThere ||= sourceWrong[home + length - 1]
        if (!wrongHere || !wrongThere || (partner[home] >= start && partner[home] < start + length)) continue
        for (let word = home - 1, previous = -1; word < home + length; word++) {
          const target = word < 0 ? 0 : partner[word] + 1
          if (target !== previous) shifts.push({ start, length, target })
          previous = target
        }
      }
    }
  }
  return shifts
}

/** The stretch of the output that a shift changes, as it reads afterwards. */
function shiftedStretch(output: number[], { start, length, target }: Shift): { at: number; words: number[] } {
  const run = output.slice(start, start + length)
  if (target < start) return { at: target, words: run.concat(output.slice(target, start)) }
  // tercom counts a target inside the run, or at its end, from the text without the run.
  const end = target > start + length ? target : target + length
  return { at: start, words: output.slice(start + length, end).concat(run) }
}

/** Greedily applies the shift that saves most edits, until none saves any or the candidates are used up. */
function countEdits(reference: number[], output: number[]): number {
  if (reference.length === 0 || output.length === 0) return reference.length + output.length
  const table = new BeamTable(reference, output.length)
  for (let shifts = 0, budget = MOST_CANDIDATES; ; shifts++) {
    const distance = table.load(output)
    const candidates = candidateShifts(reference, output, table.align(), budget)
    budget -= candidates.length
    // The round that uses up the budget is thrown away, so its candidates need no price.
    if (budget <= 0) return shifts + distance

    // Of equally good shifts, the longest and then the earliest wins.
    candidates.sort((a, b) => b.length - a.length || a.start - b.start || a.target - b.target)
    let best: { at: number; words: number[] } | undefined
    let bestDistance = distance
    for (const candidate of candidates) {
      const stretch = shiftedStretch(output, candidate)
      const shiftedDistance = table.distanceWith(stretch.at, stretch.words)
      if (shiftedDistance < bestDistance) [best, bestDistance] = [stretch, shiftedDistance]
    }
    if (!best) return shifts + distance
    output = output.toSpliced(best.at, best.words.length, ...best.words)
  }
}

export const terSettings = (): Record<string, SignatureValue> => ({
  case: 'lc',
  tok: 'tercom',
  norm: false,
  punct: true,
})

export const scoreTer = ([edits, words]: number[]): number => 100 * (words > 0 ? edits / words : Math.sign(edits))

/** Counts are the fewest edits that reach any of the references, and the references' mean length. */
export function countTer(outputText: string, referenceTexts: string[]): Finding {
  const texts = [outputText, ...referenceTexts].map((text) => pythonSplit(text.toLowerCase()))
  const [output, ...references] = numberWords(...texts)
  // All references are aligned, so the limit holds for their words together.
  const words = references.flat()
  const tooLong = tooLongToAlign(words, output)
  if (tooLong) return tooLong
  const edits = Math.min(...references.map((reference) => countEdits(reference, output)))
  return { counts: [edits, words.length / references.length] }
}

/** Translation edit rate (Snover et al. 2006) with sacreBLEU's defaults. */
export const ter = lexicalMetric({
  name: 'ter',
  label: 'TER',
  description: 'Edits to the nearest reference per 100 words, where moving a phrase is one edit. Lower is better.',
  more: 'lower',
  range: [0, null],
  usesReferences: true,
  reads: 'words',
  settings: terSettings,
  countPair: ({ output, references }) => countTer(output, references),
  pairScore: scoreTer,
  corpusScore: scoreTer,
})
