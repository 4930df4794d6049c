import { z } from 'zod'
import { pageFields, type Page } from '@/core/fields'
import { parseInput } from '@/core/parse-input'
import { db } from '../db/client'
import { actorFields, type Actor } from './actor'
import { requireAdmin } from './require-role'

export const listUsersInput = z.object(pageFields)

export async function listUsers(actor: Actor, input: z.input<typeof listUsersInput>): Promise<Page<Actor>> {
  requireAdmin(actor)
  const { offset, limit } = parseInput(listUsersInput, input)
  const items = await db().user.findMany({ select: actorFields, orderBy: { email: 'asc' }, skip: offset, take: limit })
  return { items, total: await db().user.count(), offset, limit }
}
