import { z } from 'zod'
import { idField, requiredText, storableText } from '@/core/fields'
import { parseInput } from '@/core/parse-input'
import { transaction } from '../db/client'
import type { Actor } from './actor'
import { recordAudit } from './record-audit'
import { requireRole } from './require-role'

export const updateProjectInput = z.object({
  projectId: idField,
  name: requiredText(120).optional(),
  description: storableText(1000).optional(),
})

export async function updateProject(actor: Actor, input: z.input<typeof updateProjectInput>): Promise<void> {
  const { projectId, ...data } = parseInput(updateProjectInput, input)
  await requireRole(actor, projectId, 'owner')
  await transaction(async (tx) => {
    const { name } = await tx.project.update({ where: { id: projectId }, data })
    await recordAudit(tx, actor, { projectId, action: 'project.changed', detail: name })
  })
}
