import { z } from 'zod'
import { parseInput } from '@/core/parse-input'
import { db } from '../db/client'
import type { Actor } from './actor'
import { requireRole } from './require-role'
import type { Role } from './roles'

export interface ProjectView {
  id: string
  name: string
  description: string
  /** The actor's own role. */
  role: Role
  counts: { datasets: number; runs: number; studies: number; memberships: number }
}

export const projectViewFields = {
  id: true,
  name: true,
  description: true,
  _count: { select: { datasets: { where: { trial: false } }, runs: true, studies: true, memberships: true } },
} as const

export const projectInput = z.object({ projectId: z.string() })

export async function getProject(actor: Actor, input: z.input<typeof projectInput>): Promise<ProjectView> {
  const { projectId } = parseInput(projectInput, input)
  const role = await requireRole(actor, projectId, 'viewer')
  const { _count, ...project } = await db().project.findUniqueOrThrow({
    where: { id: projectId },
    select: projectViewFields,
  })
  return { ...project, role, counts: _count }
}
