import { ParaPanelError } from '@/core/error'
import { db, type Tx } from '../db/client'
import type { Design } from './design'

/** What it takes to find the studies before one. */
export interface Follower {
  projectId: string
  design: Pick<Design, 'follows'>
}

export interface EarlierStudy {
  id: string
  name: string
  fingerprint: string
}

/**
 * The study that this one follows, then the one that that follows, and so on. A study is launched only after the one
 * that it follows, and never changes again, so the chain has no loop. It is empty if the design names a study that
 * this project has not launched, as a study file from elsewhere can.
 */
export async function earlierStudies({ projectId, design }: Follower, tx: Tx = db()): Promise<EarlierStudy[]> {
  if (!design.follows) return []
  return tx.$queryRaw`
    WITH RECURSIVE launched AS NOT MATERIALIZED (
      SELECT id, name, fingerprint, design -> 'follows' ->> 'study' AS follows FROM "Study"
      WHERE "projectId" = ${projectId} AND status <> 'draft'
    ), chain AS (
      SELECT *, 1 AS depth FROM launched WHERE id = ${design.follows.study}
      UNION ALL SELECT launched.*, depth + 1 FROM chain JOIN launched ON launched.id = chain.follows
    )
    SELECT id, name, fingerprint FROM chain ORDER BY depth`
}

export function noEarlierStudy(): ParaPanelError {
  const message = 'The design follows a study that this project has not launched. Choose another one, or none.'
  return new ParaPanelError('invalid', message, [{ path: 'design.follows.study', message }])
}
