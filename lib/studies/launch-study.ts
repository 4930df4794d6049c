import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { parseInput } from '@/core/parse-input'
import { runOperation } from '../operations/operation'
import type { Actor } from '../projects/actor'
import { recordAudit } from '../projects/record-audit'
import { canonicalDesign } from './design'
import { storePool } from './frozen-pool'
import { layOut } from './lay-out'
import { loadSample } from './load-sample'
import { datasetOf, launched, openStudy, studyInput, studyOf } from './open-study'
import { emptySample, refuseSampleProblems } from './sample-problems'
import { storeScreens } from './store-screens'
import { planOf } from './study-plan'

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
      throw new ParaPanelError('invalid', emptySample(design))
    }
    refuseSampleProblems(design, sample)
    const screens = await layOut(design, sample)
    const planned = { design, sources: sample.sources, screens }
    const fingerprint = await storeScreens(operation, id, planned, canonicalDesign(design))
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
