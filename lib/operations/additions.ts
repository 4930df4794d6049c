import { db, type Tx } from '../db/client'
import type { Step } from './steps'

// An import hides the rows that it adds. What it adds to rows that are already shown cannot be hidden, so that waits in
// `PendingAddition` until the whole file has been accepted.

type Cells = Record<string, string>

export interface Changes {
  /** `references` take the place of the source's. `columns` join those that the row has. */
  sources: { id: number; references?: string[]; columns?: Cells }[]
  outputs: { id: number; columns: Cells }[]
  scores: { outputId: number; metricId: number; value: number }[]
}

/** No row may be named twice. */
export async function applyChanges(
  tx: Tx,
  { sources = [], outputs = [], scores = [] }: Partial<Changes>,
): Promise<void> {
  // The conditions on lists of ids keep the planner to the index, whatever its statistics say.
  if (sources.length > 0) {
    await tx.$executeRaw`
      UPDATE "Source" i SET "references" = coalesce(c."references", i."references"),
        columns = coalesce(i.columns || c.columns, c.columns, i.columns)
      FROM jsonb_to_recordset(${JSON.stringify(sources)}::jsonb) AS c(id int, "references" text[], columns jsonb)
      WHERE i.id = c.id AND i.id = ANY((SELECT ${sources.map(({ id }) => id)}::int[])::int[])`
  }
  if (outputs.length > 0) {
    await tx.$executeRaw`
      UPDATE "Output" o SET columns = coalesce(o.columns, '{}') || c.columns
      FROM jsonb_to_recordset(${JSON.stringify(outputs)}::jsonb) AS c(id int, columns jsonb)
      WHERE o.id = c.id AND o.id = ANY((SELECT ${outputs.map(({ id }) => id)}::int[])::int[])`
  }
  if (scores.length > 0) {
    await tx.$executeRaw`
      INSERT INTO "OwnScore" ("outputId", "metricId", value)
      SELECT * FROM json_to_recordset(${JSON.stringify(scores)}::json) AS c("outputId" int, "metricId" int, value float8)
      ON CONFLICT ("outputId", "metricId") DO UPDATE SET value = EXCLUDED.value`
  }
}

/** Applies a project's accepted additions, and removes the others. It is safe to repeat. */
export async function settleAdditions(step: Step, projectId: string): Promise<void> {
  const pending = await db().pendingAddition.findMany({
    where: { dataset: { projectId } },
    select: { id: true },
    orderBy: { id: 'asc' },
  })
  for (const where of pending) {
    await step(async (tx) => {
      const { datasetId, accepted, changes } = await tx.pendingAddition.delete({ where })
      if (!accepted) return
      await applyChanges(tx, changes as unknown as Changes)
      await tx.dataset.update({ where: { id: datasetId }, data: { revision: { increment: 1 } } })
    })
  }
}
