import { ParaPanelError } from '@/core/error'
import { db } from '../db/client'
import type { Actor } from './actor'
import { atLeast, type Role } from './roles'

/** Refuses anyone below `needed` in the project, and returns the actor's role. Outsiders do not learn that it exists. */
export async function requireRole(actor: Actor, projectId: string, needed: Role): Promise<Role> {
  const membership = await db().membership.findUnique({ where: { projectId_userId: { projectId, userId: actor.id } } })
  if (!membership) throw new ParaPanelError('not-found', 'There is no such project, or you are not a member of it.')
  if (!atLeast(membership.role, needed)) {
    throw new ParaPanelError(
      'forbidden',
      `This needs the ${needed} role. Your role in this project is ${membership.role}.`,
    )
  }
  return membership.role
}

export function requireAdmin(actor: Actor): void {
  if (!actor.isAdmin) throw new ParaPanelError('forbidden', 'Only an administrator can do this.')
}
