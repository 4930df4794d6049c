import { z } from 'zod'
import { requiredText, wholeNumber } from '@/core/fields'

/** The share of sources with several raters that a lean design starts from. It is enough to report agreement. */
export const LEAN_SHARE = 0.15

export const MOST_ASSISTING = 30

/** The parts of a design that save ratings. */
export const savingFields = {
  lean: z
    .strictObject({ share: z.number().min(0).max(1).default(LEAN_SHARE) })
    .optional()
    .describe('Only this share of the sources gets `ratersPerItem` raters. The others get one.'),
  assist: z
    .array(requiredText(200))
    .max(MOST_ASSISTING, `Use at most ${MOST_ASSISTING} scores.`)
    .optional()
    .describe('Scores of the data set that assist the estimates. The launch keeps a copy of them.'),
  rounds: z
    .strictObject({
      count: wholeNumber(2, 10).default(4),
      criterion: z.string().max(40).describe('The criterion on which systems are compared after each round.'),
      comparisons: z
        .array(z.tuple([requiredText(1000), requiredText(1000)]))
        .max(200)
        .optional()
        .describe('The pairs of systems that the study should settle. Without any, all pairs.'),
      dropSettled: z.boolean().default(true).describe('Systems whose comparisons are all settled leave later rounds.'),
    })
    .optional()
    .describe('Opens the sample in equal rounds, and stops once the comparisons are settled.'),
}

/** Rounds compare systems by a mean or by wins, which labels and free text do not give. */
export const canDecideRounds = ({ kind }: { kind: string }): boolean => ['scale', 'spans', 'comparison'].includes(kind)

/** The raters that a screen gets on average. */
export const meanRaters = ({ ratersPerItem, lean }: { ratersPerItem: number; lean?: { share: number } }): number =>
  1 + (ratersPerItem - 1) * (lean?.share ?? 1)
