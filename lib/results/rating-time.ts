import { criteriaOfScreen, type Criterion, type ScreenType } from '@/core/questions/question'
import { db } from '../db/client'
import type { Design } from '../studies/design'
import { lastRound } from '../studies/extensions'
import { layOut, type Phase } from '../studies/lay-out'
import { loadSample } from '../studies/load-sample'
import { datasetOf, type Study } from '../studies/open-study'
import { extrasOf, type ShownUnit } from '../studies/show-screen'

/** Careful reading, at about 170 words a minute. */
const CHARACTERS_PER_SECOND = 17
/** For each output. A pair is one decision, while marking and writing take several. */
const SECONDS_PER_ANSWER = { scale: 4, category: 4, comparison: 2, spans: 15, text: 20 }
const SCREENS_SAMPLED = 500
const LEAST_SCREENS_TIMED = 10

interface ScreenTexts {
  phase: Phase
  form: string | null
  units: ShownUnit[]
}

/** A question that depends on another is taken to be put half the time. */
const answerSeconds = ({ kind, onlyIf }: Criterion): number => SECONDS_PER_ANSWER[kind] / (onlyIf ? 2 : 1)

/** A rule of thumb for the time that one screen takes. */
function secondsFor({ phase, form, units }: ScreenTexts, design: Design): number {
  if (units.length === 0) return 0
  const withSource = phase === 'withSource'
  const criteria = criteriaOfScreen(design.criteria, withSource, form as ScreenType['form'])
  const texts = [
    withSource ? units[0].source : '',
    ...extrasOf(design, withSource, units[0]),
    ...units.map(({ output }) => output),
  ]
  const answering = criteria.reduce((sum, criterion) => sum + answerSeconds(criterion), 0)
  return texts.join('').length / CHARACTERS_PER_SECOND + answering * units.length
}

async function totalSeconds(
  screens: { phase: Phase; form: string | null; unitIds: number[] }[],
  design: Design,
): Promise<number> {
  const where = { id: { in: screens.flatMap(({ unitIds }) => unitIds) } }
  const found = await db().unit.findMany({ where })
  const units = new Map(found.map((unit) => [unit.id, unit as ShownUnit]))
  return screens.reduce(
    (sum, { unitIds, ...screen }) =>
      sum + secondsFor({ ...screen, units: unitIds.flatMap((id) => units.get(id) ?? []) }, design),
    0,
  )
}

/** A comparison takes one answer for its whole screen. */
const ratingsFor = ({ phase, form, units }: ScreenTexts, { criteria }: Design): number =>
  criteriaOfScreen(criteria, phase === 'withSource', form as ScreenType['form']).reduce(
    (sum, { kind }) => sum + (kind === 'comparison' ? 1 : units.length),
    0,
  )

/** The size that a draft would have, and how long one pass over its screens takes by the rule of thumb. */
export async function draftExtent(
  study: Study,
): Promise<Record<'sources' | 'available' | 'systems' | 'ratings' | 'seconds', number>> {
  const { design } = study
  const sample = await loadSample(datasetOf(study), design)
  const screens = (await layOut(design, sample)).filter(({ purpose }) => purpose === 'real')
  const systems = new Set(sample.sources.flatMap(({ outputs }) => outputs.flatMap((output) => output.systems)))
  return {
    sources: sample.sources.length,
    available: sample.sources.length < design.sample.size ? sample.sources.length : sample.eligible,
    systems: systems.size,
    ratings: screens.reduce((sum, screen) => sum + ratingsFor(screen, design), 0),
    seconds: screens.reduce((sum, screen) => sum + secondsFor(screen, design), 0),
  }
}

/** The same time for a launched study, from a sample of its screens. */
export async function launchedSeconds({ id: studyId, design, openRound }: Study): Promise<number> {
  const round = { lte: lastRound({ design, openRound }) }
  let seconds = 0
  for (const { phase, form, _count } of await db().screen.groupBy({
    by: ['phase', 'form'],
    where: { studyId, round, purpose: 'real' },
    _count: true,
  })) {
    const where = { studyId, round, purpose: 'real', phase, form } as const
    const screens = await db().screen.findMany({
      where,
      select: { phase: true, form: true, unitIds: true },
      orderBy: { position: 'asc' },
      take: SCREENS_SAMPLED,
    })
    seconds += ((await totalSeconds(screens, design)) * _count) / screens.length
  }
  return seconds
}

/** How many times the rule of thumb a study's raters took, if enough of their screens were timed. */
export async function measuredPace({ id: studyId, design }: Study): Promise<number | undefined> {
  const participation = { studyId, excludedAt: null, rater: { simulated: false } }
  const timed = await db().submission.findMany({
    where: { revision: 1, skipReason: null, activeMs: { gt: 0 }, assignment: { purpose: 'real', participation } },
    select: {
      activeMs: true,
      assignment: { select: { screen: { select: { phase: true, form: true, unitIds: true } } } },
    },
    take: SCREENS_SAMPLED,
  })
  if (timed.length < LEAST_SCREENS_TIMED) return undefined
  const taken = timed.reduce((sum, { activeMs }) => sum + (activeMs ?? 0) / 1000, 0)
  return (
    taken /
    (await totalSeconds(
      timed.map(({ assignment }) => assignment.screen),
      design,
    ))
  )
}
