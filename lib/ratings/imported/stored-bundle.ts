import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { db, transaction, type Tx } from '../../db/client'
import { unnamer, withUnnamedReasons } from '../../projects/identities'
import { analysisOptions, type AnalysisOptions } from '../analysis-options'
import { readBundle } from '../bundle/read-bundle'
import { writeBundle } from '../bundle/write-bundle'
import type { Evaluation } from '../evaluation'

const CHUNK_BYTES = 256 * 1024

export const ratingSetSummarySchema = z
  .object({
    ratings: z.int(),
    reading: z.array(z.string()).optional().describe('How the file was read, in plain words.'),
    units: z.int(),
    raters: z.int(),
    systems: z.int(),
    criteria: z.array(z.string()),
    metrics: z.array(z.string()),
    simulated: z.boolean(),
    options: analysisOptions
      .optional()
      .describe('Those of an imported bundle. Results and exports use them in place of the defaults.'),
  })
  .meta({ id: 'RatingSetSummary' })
export type RatingSetSummary = z.output<typeof ratingSetSummarySchema>

const summaryOf = ({ ratings, units, raters, criteria, metrics, about }: Evaluation): RatingSetSummary => ({
  reading: about.reading,
  ratings: ratings.score.length,
  units: units.length,
  raters: raters.length,
  systems: new Set(units.flatMap(({ systems }) => systems)).size,
  criteria: criteria.map(({ label }) => label),
  metrics: metrics.map(({ label }) => label),
  simulated: raters.some(({ simulated }) => simulated),
})

interface Revision {
  evaluation: Evaluation
  options?: AnalysisOptions
  /** Runs in the transaction that puts it in force. */
  alongside?: (tx: Tx) => Promise<void>
}

/**
 * Writes a revision piece by piece, so that no step holds the database for long, and only then puts it in force.
 * Returns nothing if another revision has replaced `base` meanwhile.
 */
async function storeRevision(ratingSetId: string, base: number, { evaluation, options, alongside }: Revision) {
  const pieces: Uint8Array[] = []
  for await (const piece of writeBundle(evaluation)) pieces.push(piece)
  const bytes = Buffer.concat(pieces)

  let revision = base + 1
  async function write(position: number): Promise<boolean> {
    const chunk = new Uint8Array(bytes.subarray(position * CHUNK_BYTES, (position + 1) * CHUNK_BYTES))
    const data = { ratingSetId, revision, position, bytes: chunk }
    return (await db().ratingSetChunk.createMany({ data, skipDuplicates: true })).count > 0
  }
  // Whoever writes a revision's first chunk owns its number, so the chunks of two web servers never mix.
  while (!(await write(0))) revision++
  for (let position = 1; position * CHUNK_BYTES < bytes.length; position++) await write(position)

  const summary = { ...summaryOf(evaluation), options }
  const inForce = await transaction(async (tx) => {
    const where = { id: ratingSetId, revision: base }
    const { count } = await tx.ratingSet.updateMany({ where, data: { revision, summary } })
    if (count > 0) await alongside?.(tx)
    return count > 0
  })
  await db().ratingSetChunk.deleteMany({ where: { ratingSetId, revision: inForce ? { lt: revision } : revision } })
  return inForce ? summary : undefined
}

const gone = () => new ParaPanelError('not-found', 'These ratings have been deleted.')

/** Stores the first revision of a set that is being imported. */
export async function storeBundle(ratingSetId: string, first: Revision): Promise<RatingSetSummary> {
  const summary = await storeRevision(ratingSetId, 0, first)
  if (!summary) throw gone()
  return summary
}

async function loadRevision(
  ratingSetId: string,
): Promise<Revision & { revision: number; raterNames: Record<string, string> }> {
  const findSet = () =>
    db().ratingSet.findUnique({
      where: { id: ratingSetId },
      select: { name: true, revision: true, summary: true, raterNames: true },
    })
  const set = await findSet()
  if (!set) throw gone()
  const { name, revision, summary } = set
  const stream: Uint8Array[] = []
  for (let position = 0; ; position++) {
    const chunk = await db().ratingSetChunk.findFirst({ where: { ratingSetId, revision, position } })
    if (!chunk) break
    stream.push(chunk.bytes)
  }
  // A newer revision removes this one's chunks, perhaps while they were being read.
  if ((await findSet())?.revision !== revision) return loadRevision(ratingSetId)
  const bundle = await readBundle(() => ({ name: `${name}.zip`, stream }))
  if (!bundle) throw gone()
  const evaluation = { ...bundle.evaluation, about: { ...bundle.evaluation.about, title: name } }
  return {
    revision,
    evaluation,
    options: (summary as RatingSetSummary).options,
    raterNames: set.raterNames as Record<string, string>,
  }
}

export async function loadRatingSet(ratingSetId: string): Promise<Evaluation> {
  const { evaluation, raterNames } = await loadRevision(ratingSetId)
  return { ...evaluation, raters: withUnnamedReasons(evaluation.raters, unnamer(raterNames)) }
}

/** Stores a changed set. If someone else changes it first, `change` is applied again, to what they stored. */
export async function changeRatingSet<Result>(
  ratingSetId: string,
  change: (evaluation: Evaluation) => Promise<Omit<Revision, 'options'> & { result: Result }>,
): Promise<Result & { summary: RatingSetSummary }> {
  for (;;) {
    const { revision, evaluation, options } = await loadRevision(ratingSetId)
    const { result, ...changed } = await change(evaluation)
    const summary = await storeRevision(ratingSetId, revision, { ...changed, options })
    if (summary) return { ...result, summary }
  }
}
