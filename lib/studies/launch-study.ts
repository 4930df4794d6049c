import { createHash } from 'node:crypto'
import { z } from 'zod'
import { forEachBreathing } from '@/core/breathe'
import { ParaPanelError } from '@/core/error'
import { parseInput } from '@/core/parse-input'
import { runOperation } from '../operations/operation'
import type { Actor } from '../projects/actor'
import { recordAudit } from '../projects/record-audit'
import { canonicalDesign, type Design } from './design'
import { storePool } from './frozen-pool'
import { layOut } from './lay-out'
import { loadSample } from './load-sample'
import { datasetOf, launched, openStudy, studyInput, studyOf } from './open-study'
import { unshownUnits, type PlannedUnit } from './planned-units'
import { refuseSampleProblems } from './sample-problems'
import { extrasOf } from './show-screen'
import { storeScreens } from './store-screens'
import { planOf } from './study-plan'

/** The units in the order of their first screens, and the digest of the design and those units. */
async function fingerprinted(
  design: Design,
  screens: { units: PlannedUnit[] }[],
): Promise<{ units: PlannedUnit[]; fingerprint: string }> {
  const units = new Set<PlannedUnit>()
  const hash = createHash('sha256').update(canonicalDesign(design))
  await forEachBreathing(screens, (screen) => {
    for (const unit of screen.units.filter((each) => !units.has(each))) {
      units.add(unit)
      const extras = [false, true].flatMap((showsSource) => extrasOf(design, showsSource, unit))
      hash.update(JSON.stringify([unit.item, unit.source, unit.output, unit.systems, ...extras]))
    }
  })
  return { units: [...units], fingerprint: hash.digest('hex') }
}

export const launchStudyReply = z.object({ fingerprint: z.string() })

/** Draws the sample and turns the draft into rows that never change. Until the last step, it is still a draft. */
export async function launchStudy(
  actor: Actor,
  input: z.input<typeof studyInput>,
): Promise<z.output<typeof launchStudyReply>> {
  const key = parseInput(studyInput, input)
  const { id, projectId, name } = await openStudy(actor, key, 'researcher')
  const spec = { kind: 'launch', targetId: id, projectId, userId: actor.id, label: `Launching ${name}` } as const
  return runOperation(spec, async (operation) => {
    // Read anew, since this may have waited for another launch.
    const study = await openStudy(actor, key, 'researcher')
    const { design, datasetId } = study
    if (study.status !== 'draft') throw launched()
    const sample = await loadSample(datasetOf(study), design)
    if (sample.sources.length === 0) {
      throw new ParaPanelError('invalid', 'The sample is empty: no output of the chosen systems passes the filters.')
    }
    refuseSampleProblems(design, sample)
    const screens = await layOut(design, sample)
    const unshown = unshownUnits(design, sample).map((unit) => ({ units: [unit] }))
    const { units, fingerprint } = await fingerprinted(design, [...screens, ...unshown])
    await storeScreens(operation, id, { screens, units, sources: sample.sources })
    await storePool(operation.step, id, sample)

    await operation.step(async (tx) => {
      const [row] = await tx.study.updateManyAndReturn({
        where: { id, status: 'draft', datasetId },
        data: { status: 'running', fingerprint, plan: planOf(design, sample), launchedAt: new Date() },
      })
      if (!row || canonicalDesign(studyOf(row).design) !== canonicalDesign(design))
        throw new ParaPanelError('conflict', 'Someone changed this study just now. Look at it again.')
      const detail = `${study.name}, ${sample.sources.length} sources`
      await recordAudit(tx, actor, { projectId, action: 'study.launched', detail })
    })
    return { fingerprint }
  })
}
