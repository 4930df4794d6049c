import { z } from 'zod'
import { pageFields, type Page } from '@/core/fields'
import { parseInput } from '@/core/parse-input'
import { db } from '../db/client'
import { actorFields, actorSchema, type Actor } from './actor'
import { requireAdmin } from './require-role'

export const listUsersInput = z.object(pageFields)

export const listedUserSchema = actorSchema.extend({
  createdAt: z.date(),
  invitedBy: z.string().nullable().describe('The address of whoever invited them, where that is known.'),
})
export type ListedUser = z.output<typeof listedUserSchema>

export async function listUsers(actor: Actor, input: z.input<typeof listUsersInput>): Promise<Page<ListedUser>> {
  requireAdmin(actor)
  const { offset, limit } = parseInput(listUsersInput, input)
  const items = await db().user.findMany({
    select: { ...actorFields, createdAt: true, invitedBy: true },
    orderBy: [{ email: 'asc' }, { createdAt: 'asc' }],
    skip: offset,
    take: limit,
  })
  return { items, total: await db().user.count(), offset, limit }
}
