import { z } from 'zod'
import { idField } from '@/core/fields'
import { parseInput } from '@/core/parse-input'
import { abandoned } from '../db/abandoned'
import { db } from '../db/client'
import type { Actor } from './actor'
import { requireRole } from './require-role'
import { roles, type Role } from './roles'

export const projectViewSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    description: z.string(),
    role: z.enum(roles).describe("The actor's own role."),
    counts: z
      .object({
        datasets: z.int(),
        batches: z.int(),
        runs: z.int(),
        studies: z.int(),
        memberships: z.int(),
      })
      .describe("`runs` is the first release's name for `batches`."),
  })
  .meta({ id: 'Project' })
export type ProjectView = z.output<typeof projectViewSchema>

export const projectViewFields = {
  id: true,
  name: true,
  description: true,
  _count: {
    select: {
      datasets: { where: { trial: false, hiddenFrom: { gt: 0 }, NOT: abandoned } },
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

export const projectInput = z.object({ projectId: idField })

export async function getProject(actor: Actor, input: z.input<typeof projectInput>): Promise<ProjectView> {
  const { projectId } = parseInput(projectInput, input)
  const role = await requireRole(actor, projectId, 'viewer')
  const project = await db().project.findUniqueOrThrow({
    where: { id: projectId },
    select: projectViewFields,
  })
  return projectView(project, role)
}
