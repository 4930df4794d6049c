import { db, Prisma } from '../db/client'
import type { OperationKind } from '../db/generated/enums'
import { settleAdditions } from './additions'
import { lockTexts } from './lock-texts'
import { deleteInSteps, inSteps, type Step } from './steps'

// An operation that fails or dies is undone by removing the rows that it still hides. A deletion hides its rows first,
// so the same removal completes it. All of this is safe to repeat.

const { sql } = Prisma

/** The `hiddenFrom` of a data set or a system of which nothing is hidden. */
export const NOTHING_HIDDEN = 2 ** 31 - 1

export interface Progress {
  step: Step
  /** Says how much there is to do, in any unit. */
  expect(total: number): void
  advance(amount: number): void
}

async function removeScreens({ step, advance }: Progress, studyId: string): Promise<void> {
  const where = sql`"studyId" = ${studyId}`
  await deleteInSteps(step, { table: 'Screen', where, order: 'purpose, position' }, advance)
  await deleteInSteps(step, { table: 'Unit', where, order: 'id' })
  await deleteInSteps(step, { table: 'PoolChunk', where, order: 'position', least: 1 })
}

/** Removes a data set's sources from an id on, with their outputs. From 0, all else that it holds goes too. */
async function removeSources({ step, advance }: Progress, datasetId: string, from: number): Promise<void> {
  const where = sql`"datasetId" = ${datasetId}`
  await deleteInSteps(step, { table: 'Source', where: sql`${where} AND id >= ${from}`, order: 'id' }, advance)
  if (from > 0) return
  await deleteInSteps(step, { table: 'SentenceVector', where, order: 'key' })
  await deleteInSteps(step, { table: 'MiningChunk', where, order: 'kind, start', least: 1 })
}

/**
 * Removes the pairs and texts that no data set holds any more. A pair that a study rates stays, with its scores,
 * and so does that of a source with itself, which holds the scores of the Source row.
 */
async function removeUnusedTexts({ step, advance }: Progress, projectId: string): Promise<void> {
  const pairs = (ids: number[]) => sql`
    DELETE FROM "Pair" WHERE id = ANY(ARRAY(
      SELECT p.id FROM unnest(${ids}::int[]) text, LATERAL (SELECT * FROM "Pair" WHERE "sourceTextId" = text OFFSET 0) p
      WHERE NOT EXISTS (SELECT FROM "Output" WHERE "pairId" = p.id OFFSET 0)
        AND NOT EXISTS (SELECT FROM "Unit" WHERE "pairId" = p.id OFFSET 0)
        AND NOT (p."outputTextId" = text AND EXISTS (SELECT FROM "Source" WHERE "textId" = text OFFSET 0))))`
  const texts = (ids: number[]) => sql`
    DELETE FROM "Text" WHERE id = ANY(ARRAY(
      SELECT text FROM unnest(${ids}::int[]) text
      WHERE NOT EXISTS (SELECT FROM "Source" WHERE "textId" = text OFFSET 0)
        AND NOT EXISTS (SELECT FROM "Pair" WHERE "sourceTextId" = text OFFSET 0)
        AND NOT EXISTS (SELECT FROM "Pair" WHERE "outputTextId" = text OFFSET 0)))`
  for (const removal of [pairs, texts]) {
    let after = ''
    await inSteps(step, async (tx, size) => {
      await lockTexts(tx, projectId)
      const page = await tx.$queryRaw<{ id: number; hash: string }[]>`
        SELECT id, hash FROM "Text" WHERE "projectId" = ${projectId} AND hash > ${after} ORDER BY hash LIMIT ${size}`
      await tx.$executeRaw(removal(page.map(({ id }) => id)))
      advance(page.length)
      after = page.at(-1)?.hash ?? ''
      return page.length > 0
    })
  }
}

async function removeHiddenScores({ step }: Progress, projectId: string): Promise<void> {
  for (const { id } of await db().ownMetric.findMany({ where: { dataset: { projectId }, hidden: true } })) {
    await deleteInSteps(step, { table: 'OwnScore', where: sql`"metricId" = ${id}`, order: '"outputId"' })
    await step((tx) => tx.ownMetric.deleteMany({ where: { id } }))
  }
}

async function removeHiddenData(progress: Progress, projectId: string): Promise<void> {
  await settleAdditions(progress.step, projectId)
  await removeHiddenScores(progress, projectId)
  const hiddenFrom = { lt: NOTHING_HIDDEN }
  const datasets = await db().dataset.findMany({ where: { projectId, hiddenFrom } })
  const systems = await db().system.findMany({ where: { dataset: { projectId }, hiddenFrom } })
  if (datasets.length + systems.length === 0) return
  let total = 2 * (await db().text.count({ where: { projectId } }))
  for (const { id, hiddenFrom } of datasets)
    total += await db().source.count({ where: { datasetId: id, id: { gte: hiddenFrom } } })
  progress.expect(total)
  for (const { id, hiddenFrom } of datasets) await removeSources(progress, id, hiddenFrom)
  for (const { id, hiddenFrom } of systems) {
    const where = sql`"systemId" = ${id} AND id >= ${hiddenFrom}`
    await deleteInSteps(progress.step, { table: 'Output', where, order: '"systemId"' })
  }
  await removeUnusedTexts(progress, projectId)
  // Last, because these rows are what tells a later clean-up that something is left to do.
  await progress.step(async (tx) => {
    const data = { hiddenFrom: NOTHING_HIDDEN }
    await tx.dataset.deleteMany({ where: { projectId, hiddenFrom: 0 } })
    await tx.system.deleteMany({ where: { dataset: { projectId }, hiddenFrom: 0 } })
    await tx.dataset.updateMany({ where: { projectId, hiddenFrom }, data })
    await tx.system.updateMany({ where: { dataset: { projectId }, hiddenFrom }, data })
  })
}

async function removeUnfinishedLaunch(progress: Progress, id: string): Promise<void> {
  if (await db().study.count({ where: { id, status: 'draft' } })) await removeScreens(progress, id)
}

/** An extension hides in a round that is not open. In a study that was planned in rounds, such a round is its own. */
async function removeUnfinishedExtension({ step }: Progress, id: string): Promise<void> {
  // An extension writes its units first and loses them last, so the newest one tells whether anything is left.
  const [hidden] = await db().$queryRaw<{ openRound: number }[]>`
    SELECT "openRound" FROM "Study" WHERE id = ${id} AND design -> 'rounds' IS NULL
      AND "openRound" < (SELECT round FROM "Unit" WHERE "studyId" = ${id} ORDER BY id DESC LIMIT 1)`
  if (!hidden) return
  const where = sql`"studyId" = ${id} AND round > ${hidden.openRound}`
  await deleteInSteps(step, { table: 'Screen', where, order: 'purpose, position' })
  await deleteInSteps(step, { table: 'Unit', where, order: 'id DESC' })
}

async function removeUnfinishedRatings({ step }: Progress, id: string): Promise<void> {
  await step((tx) => tx.ratingSet.deleteMany({ where: { id, revision: 0 } }))
}

/** A project counts as deleted once it has no members. */
async function removeProject(progress: Progress, projectId: string): Promise<void> {
  if (await db().membership.count({ where: { projectId } })) return
  const { step, advance } = progress
  const own = { where: { projectId }, select: { id: true } }
  progress.expect(
    (await db().screen.count({ where: { study: { projectId } } })) +
      (await db().source.count({ where: { dataset: { projectId } } })) +
      (await db().text.count({ where: { projectId } })),
  )
  for (const { id } of await db().study.findMany(own)) await removeScreens(progress, id)
  for (const { id } of await db().dataset.findMany(own)) await removeSources(progress, id, 0)
  const where = sql`"projectId" = ${projectId}`
  await deleteInSteps(step, { table: 'Rater', where, order: 'pseudonym', least: 1 })
  await deleteInSteps(step, { table: 'RatingSet', where, order: 'id', least: 1 })
  await deleteInSteps(step, { table: 'Text', where, order: 'hash' }, advance)
  await step((tx) => tx.project.deleteMany({ where: { id: projectId } }))
}

export const cleanUp: Record<OperationKind, (progress: Progress, targetId: string) => Promise<void>> = {
  corpora: removeHiddenData,
  launch: removeUnfinishedLaunch,
  extension: removeUnfinishedExtension,
  ratingsImport: removeUnfinishedRatings,
  projectDeletion: removeProject,
}
