import { z } from 'zod'
import { requiredText, storableText } from '@/core/fields'
import { parseInput } from '@/core/parse-input'
import { transaction } from '../db/client'
import type { Actor } from './actor'
import { recordAudit } from './record-audit'

export const createProjectInput = z.object({ name: requiredText(120), description: storableText(1000).default('') })

export async function createProject(actor: Actor, input: z.input<typeof createProjectInput>): Promise<{ id: string }> {
  const data = parseInput(createProjectInput, input)
  return transaction(async (tx) => {
    const { id } = await tx.project.create({
      data: { ...data, memberships: { create: { userId: actor.id, role: 'owner' } } },
    })
    await recordAudit(tx, actor, { projectId: id, action: 'project.created', detail: data.name })
    return { id }
  })
}
