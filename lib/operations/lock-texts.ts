import type { Tx } from '../db/client'

/** Lets one transaction at a time add or remove a project's texts, so that none deadlocks or loses a text to another. */
export async function lockTexts(tx: Tx, projectId: string): Promise<void> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtextextended(${`texts ${projectId}`}, 0))`
}
