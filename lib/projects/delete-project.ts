import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { idField, nameField } from '@/core/fields'
import { parseInput } from '@/core/parse-input'
import { runOperation } from '../operations/operation'
import type { Actor } from './actor'
import { recordAudit } from './record-audit'
import { requireRole } from './require-role'

export const deleteProjectInput = z.object({
  projectId: idField,
  confirm: nameField.trim().describe('The project’s name.'),
})

/** Removes everything in the project, ratings included. Only its audit log stays. */
export async function deleteProject(actor: Actor, input: z.input<typeof deleteProjectInput>): Promise<void> {
  const { projectId, confirm } = parseInput(deleteProjectInput, input)
  await requireRole(actor, projectId, 'owner')
  const label = 'Deleting the project'
  await runOperation(
    { kind: 'projectDeletion', targetId: projectId, projectId, userId: actor.id, label },
    async (operation) => {
      // This shuts every way into the project at once. Its rows then go in short steps.
      await operation.step(async (tx) => {
        if (!(await tx.project.count({ where: { id: projectId, name: confirm } })))
          throw new ParaPanelError('invalid', 'That is not the project’s name. Nothing was deleted.')
        const where = { projectId }
        await tx.operation.deleteMany({ where: { projectId, kind: { not: 'projectDeletion' } } })
        await tx.membership.deleteMany({ where })
        await tx.ticket.deleteMany({ where })
        await tx.batch.deleteMany({ where })
        await tx.study.updateMany({ where, data: { openLinkHash: null } })
        await tx.participation.updateMany({ where: { study: where }, data: { linkHash: null } })
        await tx.adjudicator.updateMany({ where: { study: where }, data: { linkHash: null } })
        await recordAudit(tx, actor, { projectId, action: 'project.deleted', detail: confirm })
      })
      await operation.removeHidden()
    },
  )
}
