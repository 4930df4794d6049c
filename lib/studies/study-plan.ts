import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { metricInfoSchema, type DatasetMetric } from '../corpora/dataset-metrics'
import type { Tx } from '../db/client'
import type { Allotment } from './allot'
import type { Design } from './design'
import { strataSchema, type Strata } from './strata'

export const roundsStateSchema = z.object({
  seats: z.array(z.int()).describe('Per round, the ratings that one system takes on one criterion.'),
  finished: z.int().describe('Rounds after which the comparisons have been looked at.'),
  stopped: z.boolean().describe('The comparisons were settled, so the next round was not opened.'),
  dropped: z.array(z.object({ system: z.string(), after: z.int() })),
})
export type RoundsState = z.output<typeof roundsStateSchema>

const planSchema = z.object({
  /** The sources that the sample was drawn from. */
  eligible: z.int(),
  /** The assisting scores, in the order of their copies in the pool. */
  assist: z.array(
    metricInfoSchema.pick({ name: true, label: true, measures: true, more: true }).extend({ signature: z.string() }),
  ),
  /** Of a stratified sample. An extension brings them up to date. */
  strata: strataSchema.optional(),
  rounds: roundsStateSchema.optional(),
  /** What its units have besides their texts, which an export must know before it reads them. */
  fields: z.array(z.enum(['references', 'chance', 'round'])),
  columns: z.array(z.string()),
})

/** What a launch records about the sampling, and how far the rounds have come. */
export type StudyPlan = z.output<typeof planSchema>

/** Undefined for a draft, and for a study that release 1 launched. */
export const readPlan = (stored: unknown): StudyPlan | undefined => (stored ? planSchema.parse(stored) : undefined)

/** Whether a round is still to come. Until the last look, nobody knows that it will not. */
export const hasMoreRounds = ({ plan, openRound }: { plan: unknown; openRound: number }): boolean => {
  const rounds = readPlan(plan)?.rounds
  return rounds !== undefined && !rounds.stopped && openRound < rounds.seats.length
}

export const expectsMoreRounds = async (tx: Tx, id: string): Promise<boolean> =>
  hasMoreRounds(await tx.study.findUniqueOrThrow({ where: { id }, select: { plan: true, openRound: true } }))

/** The fewest sources of a round. With fewer, its look would rest on next to nothing. */
const LEAST_PER_ROUND = 5

/** Refuses rounds that the sample cannot fill, and comparisons of systems that it lacks. A source is given as its systems. */
export function checkRounds({ rounds }: Design, sources: string[][]): void {
  if (!rounds || sources.length === 0) return
  const refuse = (path: string, message: string): never => {
    throw new ParaPanelError('invalid', message, [{ path: `design.rounds.${path}`, message }])
  }
  const systems = new Set(sources.flat())
  const stray = rounds.comparisons?.flat().find((system) => !systems.has(system))
  if (stray !== undefined) refuse('comparisons', `The rounds compare “${stray}”, which the sample does not have.`)
  if (systems.size < 2)
    refuse('count', 'Rounds settle comparisons between systems, and the sample has only one system.')
  if (sources.length < LEAST_PER_ROUND * rounds.count)
    refuse(
      'count',
      `${rounds.count} rounds need ${LEAST_PER_ROUND * rounds.count} sources or more, and the sample has ${sources.length}.`,
    )
}

interface Drawn {
  eligible: number
  assist: StudyPlan['assist'] | DatasetMetric[]
  strata?: Strata
  sources: (Allotment & { chance?: number; outputs: { references?: string[]; columns?: object }[] })[]
}

export function planOf({ rounds }: Design, { eligible, assist, strata, sources }: Drawn): StudyPlan {
  const seats = new Array<number>(rounds?.count ?? 1).fill(0)
  for (const { raters, round } of sources) seats[round - 1] += raters
  const outputs = sources.flatMap((source) => source.outputs)
  const fields = [
    outputs.some(({ references }) => references) && 'references',
    sources.some(({ chance }) => chance) && 'chance',
    rounds && 'round',
  ].filter(Boolean)
  const columns = [...new Set(outputs.flatMap((output) => Object.keys(output.columns ?? {})))]
  return planSchema.parse({
    eligible,
    assist,
    strata,
    fields,
    columns,
    rounds: rounds && { seats, finished: 0, stopped: false, dropped: [] },
  })
}
