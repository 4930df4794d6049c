import { counted } from '@/core/counted'
import { ParaPanelError } from '@/core/error'
import { db } from '../db/client'
import { allot } from './allot'
import { countSeats } from './count-seats'
import { earlierStudies } from './earlier-studies'
import { furtherSources } from './further-sources'
import { laidOut } from './laid-out'
import { layOutMore, type PlannedScreen } from './lay-out'
import type { DrawnSource } from './load-sample'
import { studyOf, placesOf, type Study } from './open-study'
import { sampleProblems } from './sample-problems'
import { planOf, readPlan, type StudyPlan } from './study-plan'

/** All screens of an extension open in one transaction, for which raters wait. */
export const MOST_ADDED_SCREENS = 5000

export interface PlannedExtension {
  /** The sources that the study holds now. */
  present: number
  /** The most that one extension can add. */
  most: number
  /** Why it is not more. */
  limit: string
  sources: DrawnSource[]
  screens: PlannedScreen[]
  answers: number
  /** A number of places that the team has set grows with the work. */
  places: number
  /** The study's plan afterwards. */
  plan?: StudyPlan
  warnings: string[]
}

function refuse(message: string): never {
  throw new ParaPanelError('conflict', message)
}

/** A launched study that has promised not to share sources with this one. */
async function laterStudy({ id, projectId }: Study): Promise<string | undefined> {
  const design = { path: ['follows', 'sources'], equals: 'new' }
  for (const row of await db().study.findMany({ where: { projectId, status: { not: 'draft' }, design } })) {
    if ((await earlierStudies(studyOf(row))).some((earlier) => earlier.id === id)) return row.name
  }
}

/** Gives the data set from which a study can be extended. */
async function requireExtensible(study: Study): Promise<string> {
  const { status, design, datasetId } = study
  const instead = 'Start a follow-up study instead.'
  if (status === 'draft') refuse('This study is a draft. Change the size of its sample in the design.')
  if (design.rounds)
    refuse(
      `A study in rounds cannot be extended: its 5% risk of a false difference was shared out among the planned rounds at the launch. ${instead}`,
    )
  if ((design.sample.stratify ?? design.sample.stratifyBy) && !readPlan(study.plan)?.strata)
    refuse(
      `This study was launched before ParaPanel recorded a sample’s strata, so further sources could not be weighted. ${instead}`,
    )
  const later = await laterStudy(study)
  if (later !== undefined)
    refuse(`“${later}” comes after this study and has left out its sources, which must stay true. Extend that study.`)
  return datasetId ?? refuse('This study’s data set has been deleted, so there are no more texts to draw.')
}

/** The chances of all sources change with those that are added, and an export must know of any new field or column. */
function planAfter({ design }: Study, plan: StudyPlan, sources: DrawnSource[]): StudyPlan {
  const strata = plan.strata?.map((stratum) => ({ ...stratum }))
  for (const { stratum } of sources) if (strata) strata[stratum!].drawn++
  const added = planOf(design, { ...plan, sources: sources.map((source) => ({ ...source, round: 1 })) })
  const fields = new Set([...plan.fields, ...added.fields])
  if (strata) fields.add('chance')
  return { ...plan, strata, fields: [...fields], columns: [...new Set([...plan.columns, ...added.columns])] }
}

/** What adding up to `wanted` sources to a launched study would make. It writes nothing. */
export async function planExtension(study: Study, wanted: number): Promise<PlannedExtension> {
  const { design } = study
  const datasetId = await requireExtensible(study)
  const [plan, laid] = [readPlan(study.plan), await laidOut(study)]
  const present = laid.items.size
  const exhausted =
    'The study holds every source that was eligible at its launch. For texts that came later, start a follow-up study.'
  if (!plan && present < design.sample.size) refuse(exhausted)
  const fitting = Math.max(1, Math.floor((MOST_ADDED_SCREENS * present) / laid.screens.length))
  const further = await furtherSources(study, datasetId, laid, Math.min(wanted, fitting))
  const { available, lost, shown } = further
  if (available === 0)
    refuse(
      lost === 0
        ? exhausted
        : 'The data set has lost outputs of all the remaining sources since the launch, as when a system is removed.',
    )
  const allotments = allot(further.sources.length, design, present)
  const sources = further.sources.map((source, at) => ({ ...source, ...allotments[at], round: study.openRound + 1 }))
  const problem = sampleProblems(design, { sources }).find(({ path }) => path[0] === 'criteria' || path[0] === 'sample')
  if (problem) refuse(`The next sources do not suit the design. ${problem.message}`)

  const screens = await layOutMore(design, sources, laid.screens)
  const ratersOf = new Map(sources.map(({ item, raters }) => [item, raters]))
  const answers = screens.reduce((sum, { units }) => sum + ratersOf.get(units[0].item)!, 0)
  const { seats } = await countSeats(study.id)
  const warnings = [
    lost > 0 && `${counted(lost, 'source')} will be passed over, since the data set no longer has all their texts.`,
    shown > 0 &&
      `The study has already shown ${shown} of these sources, as in attention checks. Raters who saw one cannot rate its outputs alone, so you may need a new rater.`,
  ].filter((warning) => typeof warning === 'string')
  return {
    present,
    most: Math.min(available, fitting),
    limit:
      available > fitting
        ? `One extension adds up to about ${counted(MOST_ADDED_SCREENS, 'screen')}, which here is ${counted(fitting, 'source')}. You can extend again afterwards.`
        : `${counted(available, 'more source')} can be drawn.`,
    sources,
    screens,
    answers,
    places: Math.ceil(((placesOf(study) ?? 0) * answers) / seats),
    plan: plan && planAfter(study, plan, sources),
    warnings,
  }
}
