import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { db } from '../../db/client'
import { unnamer, withUnnamedReasons } from '../../projects/identities'
import { readBundle } from '../bundle/read-bundle'
import { writeBundle } from '../bundle/write-bundle'
import type { Evaluation } from '../evaluation'

const CHUNK_BYTES = 256 * 1024

export const ratingSetSummarySchema = z
  .object({
    ratings: z.int(),
    units: z.int(),
    raters: z.int(),
    systems: z.int(),
    criteria: z.array(z.string()),
    metrics: z.array(z.string()),
    simulated: z.boolean(),
  })
  .meta({ id: 'RatingSetSummary' })
export type RatingSetSummary = z.output<typeof ratingSetSummarySchema>

const summaryOf = ({ ratings, units, raters, criteria, metrics }: Evaluation): RatingSetSummary => ({
  ratings: ratings.score.length,
  units: units.length,
  raters: raters.length,
  systems: new Set(units.flatMap(({ systems }) => systems)).size,
  criteria: criteria.map(({ label }) => label),
  metrics: metrics.map(({ label }) => label),
  simulated: raters.some(({ simulated }) => simulated),
})

/** Writes the next revision piece by piece, and only then puts it in force. No step holds the database for long. */
export async function storeBundle(ratingSetId: string, evaluation: Evaluation): Promise<RatingSetSummary> {
  const pieces: Uint8Array[] = []
  for await (const piece of writeBundle(evaluation)) pieces.push(piece)
  const bytes = Buffer.concat(pieces)

  const revision = (await db().ratingSet.findUniqueOrThrow({ where: { id: ratingSetId } })).revision + 1
  await db().ratingSetChunk.deleteMany({ where: { ratingSetId, revision } })
  for (let position = 0; position * CHUNK_BYTES < bytes.length; position++) {
    const chunk = new Uint8Array(bytes.subarray(position * CHUNK_BYTES, (position + 1) * CHUNK_BYTES))
    await db().ratingSetChunk.createMany({ data: { ratingSetId, revision, position, bytes: chunk } })
  }
  const summary = summaryOf(evaluation)
  await db().ratingSet.update({ where: { id: ratingSetId }, data: { revision, summary } })
  await db().ratingSetChunk.deleteMany({ where: { ratingSetId, revision: { lt: revision } } })
  return summary
}

export async function loadRatingSet(ratingSetId: string): Promise<Evaluation> {
  const gone = new ParaPanelError('not-found', 'These ratings have been deleted.')
  const set = await db().ratingSet.findUnique({
    where: { id: ratingSetId },
    select: { name: true, revision: true, raterNames: true },
  })
  if (!set) throw gone
  const stream: Uint8Array[] = []
  for (let position = 0; ; position++) {
    const chunk = await db().ratingSetChunk.findFirst({ where: { ratingSetId, revision: set.revision, position } })
    if (!chunk) break
    stream.push(chunk.bytes)
  }
  const bundle = await readBundle(() => ({ name: `${set.name}.zip`, stream }))
  if (!bundle) throw gone
  const raters = withUnnamedReasons(bundle.evaluation.raters, unnamer(set.raterNames as Record<string, string>))
  return { ...bundle.evaluation, raters, about: { ...bundle.evaluation.about, title: set.name } }
}
