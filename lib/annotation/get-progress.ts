import { z } from 'zod'
import { parseInput } from '@/core/parse-input'
import { db } from '../db/client'
import type { Actor } from '../projects/actor'
import { openStudy, studyInput } from '../studies/open-study'
import { realShare } from '../studies/raters-needed'
import { readPlan, roundsStateSchema } from '../studies/study-plan'
import { releaseExcludedRaters } from './release-rater'
import { tallyScreens, type Tally } from './tally-screens'

const partProgressSchema = z
  .object({
    showsSource: z.boolean(),
    items: z.int().describe('Screens.'),
    complete: z.int().describe('Screens with all their ratings.'),
    seats: z.int(),
    filled: z.int(),
    leased: z.int().describe("Seats on a rater's screen just now."),
  })
  .meta({ id: 'PartProgress' })
export type PartProgress = z.output<typeof partProgressSchema>

export const studyProgressSchema = z
  .object({
    parts: z.array(partProgressSchema),
    available: z.int().describe('Raters who may still take screens.'),
    surplus: z.int().describe('Answers that are kept but do not count: late, or given after the source was seen.'),
    shortfalls: z.array(z.string()).describe('Why the study cannot finish with the raters that it has.'),
    hasOpenLink: z.boolean().describe('Whether more raters can join by themselves.'),
    rounds: roundsStateSchema
      .omit({ seats: true })
      .extend({ open: z.int(), planned: z.int() })
      .optional()
      .describe('The other figures cover the rounds that have been opened.'),
  })
  .meta({ id: 'StudyProgress' })
export type StudyProgress = z.output<typeof studyProgressSchema>

const screensNeed = (count: number): string =>
  count === 1 ? '1 screen needs' : `${count.toLocaleString('en')} screens need`

export async function getProgress(actor: Actor, input: z.input<typeof studyInput>): Promise<StudyProgress> {
  const study = await openStudy(actor, parseInput(studyInput, input), 'viewer')
  const { id: studyId, design } = study
  await releaseExcludedRaters(studyId)
  const available = await db().participation.findMany({
    where: {
      studyId,
      excludedAt: null,
      finishedAt: null,
      linkHash: { not: null },
      screensDone: { lt: design.quota ?? undefined },
      OR: [{ qualified: null }, { qualified: true }],
    },
    select: { id: true, raterId: true, screensDone: true },
  })
  const excluded = await db().participation.findMany({
    where: { studyId, excludedAt: { not: null } },
    select: { id: true },
  })
  const excludedIds = excluded.map(({ id }) => id)
  const tallies = study.status === 'draft' ? [] : await tallyScreens(study, { available, excludedIds })
  const total = (count: Exclude<keyof Tally, 'showsSource'>) => tallies.reduce((sum, tally) => sum + tally[count], 0)
  const [answered, filled, unseen, other] = [total('answered'), total('filled'), total('unseen'), total('other')]
  const missing = total('seats') - filled
  const quota = design.quota ?? Infinity
  const capacity = Math.ceil(
    available.reduce((sum, { screensDone }) => sum + (quota - screensDone) * realShare(design), 0),
  )

  const rounds = readPlan(study.plan)?.rounds
  const shortfalls = [
    unseen > 0 && `${screensNeed(unseen)} a rater who has not seen their source.`,
    other > 0 && `${screensNeed(other)} more raters than are left to rate them.`,
    design.quota !== null &&
      capacity < missing &&
      `The raters’ quotas cover about ${capacity} of the ${missing} missing answers. That takes at least ${Math.ceil((missing - capacity) / (quota * realShare(design)))} more raters.`,
  ].filter((shortfall) => typeof shortfall === 'string')
  return {
    parts: tallies.map((tally) => partProgressSchema.parse(tally)),
    available: available.length,
    surplus: Math.max(0, answered - filled),
    shortfalls,
    hasOpenLink: study.openLinkHash !== null,
    rounds: rounds && {
      open: study.openRound,
      planned: rounds.seats.length,
      finished: rounds.finished,
      stopped: rounds.stopped,
      dropped: rounds.dropped,
    },
  }
}
