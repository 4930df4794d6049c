import type { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { parseInput } from '@/core/parse-input'
import { transaction } from '../db/client'
import type { Actor } from '../projects/actor'
import { recordAudit } from '../projects/record-audit'
import { openStudy, studyInput } from './open-study'

/** Only a draft can be deleted. Ratings go with their project or with withdrawn consent, and in no other way. */
export async function deleteStudy(actor: Actor, input: z.input<typeof studyInput>): Promise<void> {
  const { id, projectId, name } = await openStudy(actor, parseInput(studyInput, input), 'researcher')
  await transaction(async (tx) => {
    if (await tx.operation.count({ where: { kind: 'launch', targetId: id } }))
      throw new ParaPanelError('conflict', 'This study is being launched.')
    const { count } = await tx.study.deleteMany({ where: { id, status: 'draft' } })
    if (count === 0) throw new ParaPanelError('conflict', 'A launched study cannot be deleted. Close it instead.')
    const none = { none: {} }
    await tx.rater.deleteMany({ where: { projectId, participations: none, adjudicators: none, exposures: none } })
    await recordAudit(tx, actor, { projectId, action: 'study.deleted', detail: name })
  })
}
