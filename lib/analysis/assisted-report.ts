import { z } from 'zod'
import { intervalSchema } from '../stats/estimate'

export const assistedMeanSchema = z
  .object({ mean: z.number(), ci: intervalSchema })
  .meta({ id: 'AssistedMean', description: 'Estimated from the ratings together with the scores of all texts.' })
export type AssistedMean = z.output<typeof assistedMeanSchema>

export const assistedDifferenceSchema = z
  .object({ difference: z.number(), ci: intervalSchema, p: z.number(), pHolm: z.number(), significant: z.boolean() })
  .meta({ id: 'AssistedDifference', description: 'The assisted mean of `a` less that of `b`.' })
export type AssistedDifference = z.output<typeof assistedDifferenceSchema>

export const assistanceSchema = z
  .object({
    scores: z.array(z.object({ name: z.string(), label: z.string() })),
    named: z
      .enum(['before-launch', 'later', 'unknown'])
      .describe('When the scores were chosen. That is unknown for ratings from a file.'),
    pool: z.object({ sources: z.int(), outputs: z.int() }).describe('The rated texts and the scored ones together.'),
    doubtful: z.boolean().describe('The rated texts look like no random sample of the pool.'),
    criteria: z.array(
      z.object({
        criterion: z.string(),
        label: z.string(),
        of: z
          .enum(['differences', 'means'])
          .describe('What `worth` is about: differences, unless there is one system.'),
        ratings: z.int(),
        worth: z.int().describe('How many ratings the plain estimates would need to be as precise.'),
      }),
    ),
  })
  .meta({ id: 'Assistance' })
export type Assistance = z.output<typeof assistanceSchema>

export const roundsSchema = z
  .object({
    criterion: z.string(),
    label: z.string(),
    planned: z.int(),
    finished: z.int(),
    comparisons: z.array(
      z.object({
        a: z.string(),
        b: z.string(),
        settledIn: z.int().nullable().describe('The round, from 1. Null while it is open.'),
        better: z.string().nullable(),
        sources: z.int().describe('Behind the look that settled it, or else the latest. So are the next three.'),
        difference: z.number().nullable().describe('`a` less `b`, or the share of wins less the share of losses.'),
        p: z.number().nullable(),
        level: z.number().nullable().describe('What `p` had to be below.'),
      }),
    ),
    allSettled: z.boolean(),
    droppable: z.array(z.string()).describe('The systems whose comparisons are all settled.'),
    dropped: z
      .array(z.object({ system: z.string(), after: z.int(), sources: z.int() }))
      .describe('Those of them that were not rated after some round, with the sources that they were rated on.'),
    plannedRatings: z.int().describe('Per criterion, for all rounds and systems.'),
    remainingRatings: z.int().describe('Per criterion, what the rounds to come would take. 0 once all is settled.'),
    savedRatings: z.int().describe('Per criterion, the planned ratings that are no longer needed.'),
  })
  .meta({ id: 'Rounds', description: 'What planned looks have settled, with errors held at 5% across all of them.' })
export type Rounds = z.output<typeof roundsSchema>
