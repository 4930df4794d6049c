import { z } from 'zod'
import { UNEXPECTED } from '@/inference/isolate-failures'
import { metrics } from '@/inference/metrics/list'
import { db } from '../db/client'
import type { BatchPart } from '../db/generated/client'

export const reasonSchema = z.object({
  note: z.string().describe('The first note of the group. Notes are grouped by what stands before a colon.'),
  varies: z.boolean().describe('Whether the other notes differ from it in their details.'),
  count: z.int(),
  items: z.array(z.string()).describe('The first of them.'),
  lasting: z.boolean().describe('The metric cannot score these pairs, so a retry will not change them.'),
})
export type Reason = z.output<typeof reasonSchema>

const MOST_REASONS = 10

/** A service may answer differently next time, and so may a metric that crashed. Any other reason lasts. */
export const isLasting = (metric: string, note: string): boolean =>
  metrics.find(({ name }) => name === metric)?.needs !== 'service' && !note.startsWith(UNEXPECTED)

/** Why a part's texts failed, the commonest reasons first. */
export async function failureReasons({ id, task, input }: BatchPart): Promise<Reason[]> {
  const groups = await db().$queryRaw<Omit<Reason, 'lasting'>[]>`
    SELECT (array_agg(note ORDER BY id))[1] AS note, min(note) <> max(note) AS varies, count(*)::int AS count,
      (array_agg(item ORDER BY id))[1:20] AS items
    FROM "BatchFailure" WHERE "partId" = ${id}
    GROUP BY split_part(note, ': ', 1) ORDER BY count DESC, min(id) LIMIT ${MOST_REASONS}`
  return groups.map((group) => ({
    ...group,
    items: [...new Set(group.items)].slice(0, 5),
    lasting: task.startsWith('score') && isLasting((input as { name: string }).name, group.note),
  }))
}
