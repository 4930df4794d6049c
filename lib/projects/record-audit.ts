import type { Tx } from '../db/client'
import type { Actor } from './actor'

/**
 * Adds a line to the audit log, in the transaction of the change that it describes.
 * `by` is a member, or words for someone else. Name raters by pseudonym only: the log is never erased.
 */
export async function recordAudit(
  tx: Tx,
  by: Actor | string,
  entry: { projectId?: string | null; action: string; detail: string },
): Promise<void> {
  await tx.auditEntry.create({ data: { ...entry, actor: typeof by === 'string' ? by : by.email } })
}
