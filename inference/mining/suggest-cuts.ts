import { z } from 'zod'
import { seededRandom } from '@/core/random'
import { mergeCuts, passesCut, passesCuts, type Cut, type Scores } from './cuts'

export interface RatedPair {
  scores: Scores
  good: boolean
}

/** How many pairs some cuts keep, and how many of those are good. */
export const keptSchema = z.object({ kept: z.int(), good: z.int() })
export type Kept = z.output<typeof keptSchema>

/** A range of one score that a pair must lie in. Both ends are included, and a missing end is open. */
const cutSchema = z.object({
  metric: z.string(),
  min: z.number().optional(),
  max: z.number().optional(),
}) satisfies z.ZodType<Cut>

export const suggestionSchema = z.object({
  cuts: z.array(cutSchema).describe('Empty if the pairs are good enough as they are.'),
  sample: keptSchema.describe('On the pairs that the cuts were chosen by, and so too hopeful.'),
  heldOut: keptSchema
    .extend({ ci: z.tuple([z.number(), z.number()]).nullable() })
    .describe(
      "Each pair judged by cuts that were chosen without it. `ci` is Wilson's 95% interval of the share of good ones.",
    ),
})
export type Suggestion = z.output<typeof suggestionSchema>

const FOLDS = 10
const QUANTILES = 20
const MOST_CUTS = 3
const BEAM = 8
const FEWEST_KEPT = 10
/** One more cut must keep this many times as much, since each is a further chance to fit noise. */
const WORTH_A_CUT = 1.1

/** One end of Wilson's interval, `z` standard errors from the observed share. */
export function wilson({ good, kept }: Kept, z: number): number {
  return (good + (z * z) / 2 + z * Math.sqrt((good * (kept - good)) / kept + (z * z) / 4)) / (kept + z * z)
}

const tally = (pairs: RatedPair[]): Kept => ({ kept: pairs.length, good: pairs.filter(({ good }) => good).length })

/** A lower and an upper cut at each twentieth of each score, rounded to numbers that a paper can print. */
function candidateCuts(pairs: RatedPair[], metrics: string[]): Cut[] {
  return metrics.flatMap((metric) => {
    const values = pairs.flatMap(({ scores }) => scores[metric] ?? []).sort((a, b) => a - b)
    if (values.length === 0) return []
    const at = (step: number) => values[Math.round((step * (values.length - 1)) / QUANTILES)]
    const points = new Set(Array.from({ length: QUANTILES + 1 }, (_, step) => Number(at(step).toPrecision(3))))
    return [...points].flatMap((point) => [
      { metric, min: point },
      { metric, max: point },
    ])
  })
}

/** Which pairs pass a test, a bit each, so that trying a cut takes one operation per 32 pairs. */
function bitsOf(pairs: RatedPair[], test: (pair: RatedPair) => boolean): Int32Array {
  const bits = new Int32Array(Math.ceil(pairs.length / 32))
  pairs.forEach((pair, at) => (bits[at >> 5] |= Number(test(pair)) << (at & 31)))
  return bits
}

function countOnes(word: number): number {
  word -= (word >>> 1) & 0x55555555
  word = (word & 0x33333333) + ((word >>> 2) & 0x33333333)
  return Math.imul((word + (word >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24
}

/** The few cuts that keep most pairs while their share of good ones is one standard error above `share`. */
function fitCuts(pairs: RatedPair[], metrics: string[], share: number): Cut[] | undefined {
  const reaches = (kept: Kept) => kept.kept >= FEWEST_KEPT && wilson(kept, -1) >= share
  const all = tally(pairs)
  if (reaches(all)) return []
  const goodBits = bitsOf(pairs, ({ good }) => good)
  const candidates = candidateCuts(pairs, metrics).map((cut) => ({
    cut,
    bits: bitsOf(pairs, ({ scores }) => passesCut(scores[cut.metric], cut)),
  }))
  // Worth cutting further are the sets with most good pairs beyond those that chance would give.
  const surplus = (set: Kept) => set.good - (all.good / all.kept) * set.kept

  let best: { cuts: Cut[]; kept: number } | undefined
  let beam = [{ cuts: [] as Cut[], bits: bitsOf(pairs, () => true) }]
  for (let depth = 0; depth < MOST_CUTS; depth++) {
    const tried = beam.flatMap((parent) =>
      candidates.map(({ cut, bits }) => {
        const set = { cuts: [...parent.cuts, cut], within: parent.bits, bits, kept: 0, good: 0 }
        for (let at = 0; at < bits.length; at++) {
          set.kept += countOnes(bits[at] & parent.bits[at])
          set.good += countOnes(bits[at] & parent.bits[at] & goodBits[at])
        }
        return set
      }),
    )
    const [winner] = tried.filter(reaches).sort((a, b) => b.kept - a.kept || b.good - a.good)
    if (winner && (!best || winner.kept >= WORTH_A_CUT * best.kept)) best = winner
    beam = tried
      .sort((a, b) => surplus(b) - surplus(a))
      .slice(0, BEAM)
      .map(({ cuts, within, bits }) => ({ cuts, bits: bits.map((word, at) => word & within[at]) }))
  }
  return best && mergeCuts(best.cuts)
}

/** Score ranges under which the chosen share of pairs is good, or nothing if the sample shows none. */
export function suggestCuts(pairs: RatedPair[], metrics: string[], share: number): Suggestion | undefined {
  const cuts = fitCuts(pairs, metrics, share)
  if (!cuts) return undefined
  const random = seededRandom('folds')
  const shuffled = pairs.map((pair) => ({ pair, place: random() })).sort((a, b) => a.place - b.place)
  const passed: RatedPair[] = []
  for (let fold = 0; fold < FOLDS; fold++) {
    const part = (held: boolean) => shuffled.filter((_, at) => (at % FOLDS === fold) === held).map(({ pair }) => pair)
    const fitted = fitCuts(part(false), metrics, share)
    if (fitted) passed.push(...part(true).filter(({ scores }) => passesCuts(scores, fitted)))
  }
  const heldOut = tally(passed)
  return {
    cuts,
    sample: tally(pairs.filter(({ scores }) => passesCuts(scores, cuts))),
    heldOut: { ...heldOut, ci: heldOut.kept > 0 ? [wilson(heldOut, -1.96), wilson(heldOut, 1.96)] : null },
  }
}
