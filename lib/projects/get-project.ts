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
  /** `runs` is the first release's name for `batches`. */
  counts: { datasets: number; batches: number; runs: number; studies: number; memberships: number }
}

export const projectViewFields = {
  id: true,
  name: true,
  description: true,
  _count: {
    select: {
      datasets: { where: { trial: false, hiddenFrom: { gt: 0 } } },
      batches: true,
      studies: true,
      memberships: true,
    },
  },
} as const

type Counted = Omit<ProjectView, 'role' | 'counts'> & { _count: Omit<ProjectView['counts'], 'runs'> }

export const projectView = ({ _count, ...project }: Counted, role: Role): ProjectView => ({
  ...project,
  role,
  counts: { ..._count, runs: _count.batches },
})

export const projectInput = z.object({ projectId: z.string() })

export async function getProject(actor: Actor, input: z.input<typeof projectInput>): Promise<ProjectView> {
  const { projectId } = parseInput(projectInput, input)
  const role = await requireRole(actor, projectId, 'viewer')
  const project = await db().project.findUniqueOrThrow({
    where: { id: projectId },
    select: projectViewFields,
  })
  return projectView(project, role)
}
