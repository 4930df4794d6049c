import { z } from 'zod'
import { pageFields, type Page } from '@/core/fields'
import { parseInput } from '@/core/parse-input'
import { db } from '../db/client'
import type { Actor } from './actor'
import { projectView, projectViewFields, type ProjectView } from './get-project'

export const listProjectsInput = z.object(pageFields)

export async function listProjects(actor: Actor, input: z.input<typeof listProjectsInput>): Promise<Page<ProjectView>> {
  const { offset, limit } = parseInput(listProjectsInput, input)
  const where = { userId: actor.id }
  const memberships = await db().membership.findMany({
    where,
    select: { role: true, project: { select: projectViewFields } },
    orderBy: { project: { createdAt: 'desc' } },
    skip: offset,
    take: limit,
  })
  const items = memberships.map(({ role, project }) => projectView(project, role))
  return { items, total: await db().membership.count({ where }), offset, limit }
}
