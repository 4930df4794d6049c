import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { emailField, idField } from '@/core/fields'
import { parseInput } from '@/core/parse-input'
import { transaction } from '../db/client'
import type { Actor } from './actor'
import { accountsAt, originOf } from './addresses'
import { issueTicket } from './issue-ticket'
import { recordAudit } from './record-audit'
import { requireAdmin } from './require-role'

export const createResetLinkInput = z.object({
  email: emailField,
  userId: idField.optional().describe('The account’s id, which is needed only if several accounts have the address.'),
})

export const createResetLinkReply = z.object({ link: z.string() })

/** For an administrator, or for whoever runs the command line and so holds the database. */
export async function createResetLink(
  actor: Actor | 'command line',
  input: z.input<typeof createResetLinkInput>,
): Promise<z.output<typeof createResetLinkReply>> {
  if (actor !== 'command line') requireAdmin(actor)
  const { email, userId } = parseInput(createResetLinkInput, input)
  return transaction(async (tx) => {
    const accounts = (await accountsAt(email, tx)).filter(({ id }) => id === (userId ?? id))
    const [user] = accounts
    if (!user)
      throw new ParaPanelError('not-found', `No account has the address ${email}${userId ? ' and that id' : ''}.`)
    if (accounts.length > 1) {
      const choices = accounts.slice(0, 10).map((each) => `${each.id} (${each.name}, ${originOf(each)})`)
      const message = `${accounts.length} accounts have the address ${email}. Give the id of one: ${choices.join('; ')}.`
      throw new ParaPanelError('conflict', message)
    }
    await recordAudit(tx, actor, { action: 'password.reset-link', detail: `For ${email}` })
    return { link: await issueTicket(tx, { kind: 'reset', userId: user.id, email }) }
  })
}
