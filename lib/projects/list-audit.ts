import { z } from 'zod'
import { idField, pageFields, type Page } from '@/core/fields'
import { parseInput } from '@/core/parse-input'
import { db } from '../db/client'
import type { Actor } from './actor'
import { projectUnnamer } from './identities'
import { requireAdmin, requireRole } from './require-role'

export const auditLineSchema = z
  .object({
    id: z.int(),
    actor: z.string(),
    action: z.string(),
    detail: z.string(),
    at: z.date(),
  })
  .meta({ id: 'AuditLine' })
export type AuditLine = z.output<typeof auditLineSchema>

export const listAuditInput = z.object({ projectId: idField.optional(), ...pageFields })

/** A project's log, newest first. Without a project, for an administrator: accounts and deleted projects. */
export async function listAudit(actor: Actor, input: z.input<typeof listAuditInput>): Promise<Page<AuditLine>> {
  const { projectId, offset, limit } = parseInput(listAuditInput, input)
  if (projectId) await requireRole(actor, projectId, 'viewer')
  else requireAdmin(actor)
  const where = projectId ? { projectId } : { OR: [{ projectId: null }, { action: 'project.deleted' }] }
  const items = await db().auditEntry.findMany({
    where,
    omit: { projectId: true },
    orderBy: { id: 'desc' },
    skip: offset,
    take: limit,
  })
  // The first release logged reasons for exclusions as they were typed. They follow the study’s name and a colon.
  const exclusions = items.filter(({ action }) => action === 'rater.excluded')
  if (projectId && exclusions.length > 0) {
    const unname = await projectUnnamer(projectId)
    for (const line of exclusions) line.detail = line.detail.replace(/(?<=: ).*/s, unname)
  }
  return { items, total: await db().auditEntry.count({ where }), offset, limit }
}
