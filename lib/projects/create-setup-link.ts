import { db, transaction } from '../db/client'
import { issueTicket } from './issue-ticket'

/** The link that creates the first account, or null once there is one. */
export const createSetupLink = (): Promise<string | null> =>
  transaction(async (tx) => ((await tx.user.count()) > 0 ? null : issueTicket(tx, { kind: 'setup' })))

export const hasAccounts = async (): Promise<boolean> => (await db().user.findFirst({ select: { id: true } })) !== null
