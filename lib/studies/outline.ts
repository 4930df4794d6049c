import { screenTypes, type ScreenType } from '@/core/questions/question'
import { db } from '../db/client'
import { withTightHeap } from '../tight-heap'
import { lastRound } from './extensions'
import { layOut, type PlannedScreen } from './lay-out'
import { loadSample } from './load-sample'
import { datasetOf, type Study } from './open-study'
import { sampleProblems } from './sample-problems'
import type { ShownUnit } from './show-screen'

const SHOWN_PER_KIND = 2

/** What a study consists of, or would if it were launched. */
export interface Outline {
  figures: {
    eligibleSources: number
    sources: number
    pairs: number
    systems: string[]
    screensAlone: number
    screensWithSource: number
    checks: number
  }
  /** The practice screens, and a few real ones of each kind. */
  examples: (Pick<PlannedScreen, 'phase' | 'form'> & { practice: boolean; units: ShownUnit[] })[]
  /** Of a draft: its real screens, for warnings about what can still be changed. */
  planned: PlannedScreen[]
  /** Of a draft: why it cannot be launched on these texts. */
  obstacles: string[]
}

async function draftOutline(study: Study): Promise<Outline> {
  const sample = await loadSample(datasetOf(study), study.design)
  const problems = sampleProblems(study.design, sample)
  // Comparisons that are refused may be too many to lay out.
  const laidOut = problems.some(({ path }) => path[0] === 'comparisons' || path[0] === 'sample') ? [] : sample.sources
  const screens = await layOut(study.design, { ...sample, sources: laidOut })
  const having = (purpose: PlannedScreen['purpose']) => screens.filter((screen) => screen.purpose === purpose)
  const planned = having('real')
  const alone = planned.filter(({ phase }) => phase !== 'withSource')
  const withSource = planned.filter(({ phase }) => phase === 'withSource')
  const outputs = sample.sources.flatMap((source) => source.outputs)
  const examples = [
    ...having('practice'),
    ...screenTypes(study.design.criteria).flatMap(({ showsSource, form }) =>
      (showsSource ? withSource : alone).filter((screen) => screen.form === form).slice(0, SHOWN_PER_KIND),
    ),
  ]
  return {
    figures: {
      eligibleSources: sample.eligible,
      sources: sample.sources.length,
      pairs: outputs.length,
      systems: [...new Set(outputs.flatMap(({ systems }) => systems))].sort(),
      screensAlone: alone.length,
      screensWithSource: withSource.length,
      checks: having('check').length,
    },
    examples: examples.map(({ purpose, phase, form, units }) => ({
      phase,
      form,
      units,
      practice: purpose === 'practice',
    })),
    planned,
    obstacles: problems.map(({ message }) => message),
  }
}

/** From the study's own rows, since its data set may have changed or gone. */
async function launchedOutline(study: Study): Promise<Outline> {
  const studyId = study.id
  const round = { lte: lastRound(study) }
  const [items, systems] = [new Set<string>(), new Set<string>()]
  let pairs = 0
  for (let after = 0; ;) {
    const page = await db().unit.findMany({
      where: { studyId, round, id: { gt: after }, systems: { isEmpty: false } },
      select: { id: true, item: true, systems: true },
      orderBy: { id: 'asc' },
      take: 2000,
    })
    if (page.length === 0) break
    for (const unit of page) {
      items.add(unit.item)
      for (const system of unit.systems) systems.add(system)
    }
    pairs += page.length
    after = page[page.length - 1].id
  }

  const alone = { studyId, round, purpose: 'real', phase: { not: 'withSource' } } as const
  const withSource = { studyId, round, purpose: 'real', phase: 'withSource' } as const
  const orderBy = { position: 'asc' } as const
  const screens = await db().screen.findMany({ where: { studyId, purpose: 'practice' }, orderBy })
  for (const { showsSource, form } of screenTypes(study.design.criteria)) {
    const where = { ...(showsSource ? withSource : alone), form }
    screens.push(...(await db().screen.findMany({ where, orderBy, take: SHOWN_PER_KIND })))
  }
  const units = await db().unit.findMany({ where: { id: { in: screens.flatMap(({ unitIds }) => unitIds) } } })
  return {
    figures: {
      eligibleSources: items.size,
      sources: items.size,
      pairs,
      systems: [...systems].sort(),
      screensAlone: await db().screen.count({ where: alone }),
      screensWithSource: await db().screen.count({ where: withSource }),
      checks: await db().screen.count({ where: { studyId, purpose: 'check' } }),
    },
    examples: screens.map(({ purpose, phase, form, unitIds }) => ({
      phase,
      form: form as ScreenType['form'],
      practice: purpose === 'practice',
      units: unitIds.map((id) => units.find((unit) => unit.id === id) as ShownUnit),
    })),
    planned: [],
    obstacles: [],
  }
}

export const outlineOf = (study: Study): Promise<Outline> =>
  study.status === 'draft' ? withTightHeap(() => draftOutline(study)) : launchedOutline(study)
