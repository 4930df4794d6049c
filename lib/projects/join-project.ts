import type { Tx } from '../db/client'
import type { Actor } from './actor'
import { recordAudit } from './record-audit'
import type { Role } from './roles'

/** Uses up an invitation. Someone who is already a member keeps their role. */
export async function joinProject(
  tx: Tx,
  user: Actor,
  { id, projectId, role }: { id: string; projectId: string | null; role: Role | null },
): Promise<void> {
  await tx.ticket.deleteMany({ where: { id } })
  if (!projectId || !role) return
  const { count } = await tx.membership.createMany({ data: { projectId, userId: user.id, role }, skipDuplicates: true })
  if (count > 0) await recordAudit(tx, user, { projectId, action: 'member.joined', detail: `Joined as ${role}` })
}
