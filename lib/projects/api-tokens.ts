import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { idField, requiredText } from '@/core/fields'
import { parseInput } from '@/core/parse-input'
import { db, transaction } from '../db/client'
import { actorFields, type Actor } from './actor'
import { recordAudit } from './record-audit'
import { hashToken, newToken } from './tokens'

export const createApiTokenInput = z.object({ name: requiredText(100) })

export const createApiTokenReply = z.object({ id: z.string(), token: z.string() })

/** The token acts as its owner, and is returned only here. */
export async function createApiToken(
  actor: Actor,
  input: z.input<typeof createApiTokenInput>,
): Promise<z.output<typeof createApiTokenReply>> {
  const { name } = parseInput(createApiTokenInput, input)
  const token = `pp_${newToken()}`
  return transaction(async (tx) => {
    const { id } = await tx.apiToken.create({ data: { userId: actor.id, name, tokenHash: hashToken(token) } })
    await recordAudit(tx, actor, { action: 'token.created', detail: name })
    return { id, token }
  })
}

export const listApiTokensReply = z.object({
  items: z.array(z.object({ id: z.string(), name: z.string(), createdAt: z.date() })),
})

export async function listApiTokens(actor: Actor): Promise<z.output<typeof listApiTokensReply>> {
  const select = { id: true, name: true, createdAt: true }
  return { items: await db().apiToken.findMany({ where: { userId: actor.id }, select, orderBy: { createdAt: 'asc' } }) }
}

export const revokeApiTokenInput = z.object({ tokenId: idField })

export async function revokeApiToken(actor: Actor, input: z.input<typeof revokeApiTokenInput>): Promise<void> {
  const where = { id: parseInput(revokeApiTokenInput, input).tokenId, userId: actor.id }
  await transaction(async (tx) => {
    const token = await tx.apiToken.findFirst({ where })
    if (!token) throw new ParaPanelError('not-found', 'You have no such token.')
    await tx.apiToken.deleteMany({ where })
    await recordAudit(tx, actor, { action: 'token.revoked', detail: token.name })
  })
}

export const actorOfApiToken = (token: string): Promise<Actor | null> =>
  db().user.findFirst({ where: { apiTokens: { some: { tokenHash: hashToken(token) } } }, select: actorFields })
