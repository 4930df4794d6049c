import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { emailField } from '@/core/fields'
import { parseInput } from '@/core/parse-input'
import { transaction } from '../db/client'
import type { Actor } from './actor'
import { issueTicket } from './issue-ticket'
import { recordAudit } from './record-audit'
import { requireAdmin } from './require-role'

export const createResetLinkInput = z.object({ email: emailField })

export const createResetLinkReply = z.object({ link: z.string() })

/** For an administrator, or for whoever runs the command line and so holds the database. */
export async function createResetLink(
  actor: Actor | 'command line',
  input: z.input<typeof createResetLinkInput>,
): Promise<z.output<typeof createResetLinkReply>> {
  if (actor !== 'command line') requireAdmin(actor)
  const { email } = parseInput(createResetLinkInput, input)
  return transaction(async (tx) => {
    const user = await tx.user.findUnique({ where: { email } })
    if (!user) throw new ParaPanelError('not-found', `No account has the address ${email}.`)
    await recordAudit(tx, actor, { action: 'password.reset-link', detail: `For ${email}` })
    return { link: await issueTicket(tx, { kind: 'reset', userId: user.id, email }) }
  })
}
