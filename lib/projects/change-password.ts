import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { passwordField } from '@/core/fields'
import { parseInput } from '@/core/parse-input'
import { db, transaction } from '../db/client'
import type { Actor } from './actor'
import { accountsAt, hashBeside } from './addresses'
import { findByPassword } from './passwords'
import { recordAudit } from './record-audit'
import { throttle } from './throttle'

export const changePasswordInput = z.object({ current: z.string().max(1000), password: passwordField })

/** Ends every session of the account, this one included. */
export async function changePassword(actor: Actor, input: z.input<typeof changePasswordInput>): Promise<void> {
  const { current, password } = parseInput(changePasswordInput, input)
  await throttle(`password change ${actor.id}`, 10)
  const user = await db().user.findUniqueOrThrow({ where: { id: actor.id } })
  if (!(await findByPassword([user], current))) {
    const message = 'That is not your current password.'
    throw new ParaPanelError('invalid', message, [{ path: 'current', message }])
  }
  const others = (await accountsAt(user.email)).filter(({ id }) => id !== user.id)
  const passwordHash = await hashBeside(others, password)
  await transaction(async (tx) => {
    await tx.user.update({
      where: { id: actor.id },
      data: { passwordHash, sessionVersion: { increment: 1 }, tickets: { deleteMany: {} } },
    })
    await recordAudit(tx, actor, { action: 'password.changed', detail: 'Changed their own password' })
  })
}
