import { z } from 'zod'
import { parseInput } from '@/core/parse-input'
import { db } from '../db/client'
import type { Participation } from '../db/generated/client'
import type { Actor } from '../projects/actor'
import { plural } from '../stats/format'
import { openStudy, placesOf, studyInput, type Study } from '../studies/open-study'
import { realShare } from '../studies/raters-needed'
import { readPlan, roundsStateSchema } from '../studies/study-plan'
import { outcomeSchema, type Outcome } from './ending'
import { outcomesOf, type RaterOutcome } from './outcomes'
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
    available: z.int().describe('Raters who may still take screens. A crowd’s dropouts are not among them.'),
    outcomes: z.record(outcomeSchema, z.int()).describe('How many people have each outcome.'),
    toRecruit: z.int().describe('The fewest further raters with whom the study can finish.'),
    places: z
      .object({ taken: z.int(), most: z.int().nullable() })
      .describe('Of the open link. Without a limit, people are let in as long as there is work for them.'),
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

/** A colleague rates in several sittings, so they still count for this long after their last. */
const COLLEAGUE_AWAY_MS = 7 * 24 * 3_600_000

function isAvailable(rater: Participation, { outcome }: RaterOutcome, { design }: Study): boolean {
  if (rater.viaOpenLink) return outcome === 'working'
  const able = !rater.excludedAt && !rater.ending && rater.linkHash !== null && rater.qualified !== false
  const lately = !rater.startedAt || Date.now() - (rater.seenAt ?? rater.startedAt).getTime() < COLLEAGUE_AWAY_MS
  return able && lately && rater.screensDone < (design.quota ?? Infinity)
}

export async function getProgress(actor: Actor, input: z.input<typeof studyInput>): Promise<StudyProgress> {
  const study = await openStudy(actor, parseInput(studyInput, input), 'viewer')
  const { id: studyId, design } = study
  await releaseExcludedRaters(studyId)
  const outcomes = await outcomesOf(study)
  const raters = (await db().participation.findMany({ where: { studyId } })).filter(({ id }) => outcomes.has(id))
  const having = (outcome: Outcome): Participation[] => raters.filter(({ id }) => outcomes.get(id)!.outcome === outcome)
  const available = raters.filter((rater) => isAvailable(rater, outcomes.get(rater.id)!, study))
  const counted = raters.filter(({ excludedAt, submissions }) => !excludedAt && submissions > 0)
  const { tallies, surplus } =
    study.status === 'draft' ? { tallies: [], surplus: 0 } : await tallyScreens(study, { available, counted })

  const total = (count: Exclude<keyof Tally, 'showsSource'>) => tallies.reduce((sum, tally) => sum + tally[count], 0)
  const [unseen, other, missing] = [total('unseen'), total('other'), total('seats') - total('filled')]
  const quota = design.quota ?? Infinity
  const open = total('items') - total('complete')
  const capacity = Math.ceil(
    available.reduce((sum, { screensDone }) => sum + Math.min(open, (quota - screensDone) * realShare(design)), 0),
  )
  const forQuotas = design.quota === null ? 0 : Math.ceil((missing - capacity) / (quota * realShare(design)))
  const toRecruit = Math.max(0, forQuotas, ...tallies.map(({ lacking }) => lacking))
  const places = {
    taken: [...having('working'), ...having('completed')].filter(({ viaOpenLink }) => viaOpenLink).length,
    most: placesOf(study),
  }
  const free = Math.max(0, (places.most ?? Infinity) - places.taken)
  const hasOpenLink = study.openLinkHash !== null && !study.openLinkClosed

  const rounds = readPlan(study.plan)?.rounds
  const deserted = forQuotas > 0 && available.length === 0
  const covered = deserted
    ? `Nobody is at work, and the study still needs ${plural(missing, 'answer')}.`
    : `The raters’ quotas cover about ${capacity} of the ${missing} missing answers.`
  const shortfalls = [
    unseen > 0 && `${screensNeed(unseen)} a rater who has not seen their source.`,
    other > 0 && !deserted && `${screensNeed(other)} more raters than are left to rate them.`,
    forQuotas > 0 && `${covered} That takes at least ${plural(toRecruit, 'more rater')}.`,
    hasOpenLink &&
      free < toRecruit &&
      `The open link has ${plural(free, 'free place')}, so raise its places to ${places.taken + toRecruit} or more.`,
  ].filter((shortfall) => typeof shortfall === 'string')
  return {
    parts: tallies.map((tally) => partProgressSchema.parse(tally)),
    available: available.length,
    outcomes: Object.fromEntries(outcomeSchema.options.map((each) => [each, having(each).length])) as Record<
      Outcome,
      number
    >,
    toRecruit,
    places,
    surplus,
    shortfalls,
    hasOpenLink,
    rounds: rounds && {
      open: study.openRound,
      planned: rounds.seats.length,
      finished: rounds.finished,
      stopped: rounds.stopped,
      dropped: rounds.dropped,
    },
  }
}
