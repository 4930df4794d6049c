import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { parseInput } from '@/core/parse-input'
import { transaction } from '../db/client'
import type { Actor } from './actor'
import { recordAudit } from './record-audit'
import { requireRole } from './require-role'

export const deleteProjectInput = z.object({
  projectId: z.string(),
  confirm: z.string().trim().describe('The project’s name.'),
})

/** Removes everything in the project, ratings included. Only its audit log stays. */
export async function deleteProject(actor: Actor, input: z.input<typeof deleteProjectInput>): Promise<void> {
  const { projectId, confirm } = parseInput(deleteProjectInput, input)
  await requireRole(actor, projectId, 'owner')
  await transaction(async (tx) => {
    const { count } = await tx.project.deleteMany({ where: { id: projectId, name: confirm } })
    if (count === 0) throw new ParaPanelError('invalid', 'That is not the project’s name. Nothing was deleted.')
    await recordAudit(tx, actor, { projectId, action: 'project.deleted', detail: confirm })
  })
}
