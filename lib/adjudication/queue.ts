import { z } from 'zod'
import { forEachBreathing } from '@/core/breathe'
import { idField, pageFields, pageOf } from '@/core/fields'
import { parseInput } from '@/core/parse-input'
import { db, type Tx } from '../db/client'
import { PHASES } from '../studies/lay-out'
import type { Study } from '../studies/open-study'
import { obstaclesFor, type Obstacle } from './hidden-source'
import { labelId } from './label-id'
import { disagreementOf, ratingsChanged, type GoldLabel } from './labels'
import { surveyLabels, type Survey } from './read-labels'
import type { RatedScreen } from './read-screens'
import { inSitting, openSitting, type Sitting } from './sitting'

/** Others are steered away from an open dispute for this long. Nothing stops them from opening it. */
const HELD_MS = 10 * 60_000

interface Entry {
  id: string
  label: GoldLabel
}

/** Texts alone come first, as they do for raters. Among equally disputed ones, the enciphered id is as good as chance. */
async function inOrder(study: Study, { labels }: Survey): Promise<Entry[]> {
  const entries: (Entry & { rank: number })[] = []
  await forEachBreathing(labels, (label) => {
    if (label.standing !== 'disputed' && label.standing !== 'adjudicated') return
    const rank = 1000 * PHASES.indexOf(label.question.screen.phase) - disagreementOf(label)
    entries.push({ id: labelId(study, label.question), label, rank })
  })
  return entries.sort((a, b) => a.rank - b.rank || (a.id < b.id ? -1 : 1))
}

export const queueProgressSchema = z
  .object({
    decided: z.int().describe('By anyone.'),
    open: z.int().describe('Disputes that you can decide now.'),
    heldBack: z.int().describe('Disputes that show a source, and wait until its outputs have been settled alone.'),
    sourceSeen: z
      .int()
      .describe('Disputes about a text alone whose source you have seen. Someone else must decide them.'),
  })
  .meta({ id: 'QueueProgress' })
export type QueueProgress = z.output<typeof queueProgressSchema>

export function progressOf(
  { labels }: Survey,
  obstacleAt: (screen: RatedScreen) => Obstacle | undefined,
): QueueProgress {
  const progress = { decided: 0, open: 0, heldBack: 0, sourceSeen: 0 }
  const fields = { 'held-back': 'heldBack', 'source-seen': 'sourceSeen', none: 'open' } as const
  for (const { standing, question } of labels) {
    if (standing === 'adjudicated') progress.decided++
    if (standing === 'disputed') progress[fields[obstacleAt(question.screen) ?? 'none']]++
  }
  return progress
}

export const listQueueInput = z.object({
  show: z
    .enum(['open', 'decided', 'changed'])
    .default('open')
    .describe('`changed`: Decisions whose ratings have changed since. Decisions come newest first.'),
  ...pageFields,
})

/** It holds no texts, since an output can give its source away. */
const queueEntrySchema = z.object({
  id: z.string(),
  criterion: z.string(),
  disagreement: z.int().describe('In percent.'),
  ownReason: z.string().nullable().describe('If the decision in force is yours.'),
  ratingsChanged: z.boolean(),
})

export const queueSchema = pageOf(queueEntrySchema).extend({
  progress: queueProgressSchema,
  changed: z.int().describe('How many decisions were made on ratings that have changed since.'),
})
export type Queue = z.output<typeof queueSchema>

/** The disputes that the adjudicator can decide, in the order in which they come, or those that have been decided. */
export async function listQueue(token: string, input: z.input<typeof listQueueInput>): Promise<Queue> {
  const sitting = await openSitting(token)
  const { show, offset, limit } = parseInput(listQueueInput, input)
  const survey = await surveyLabels(sitting.study)
  const obstacleAt = await obstaclesFor(db(), sitting, survey)
  const entries = await inOrder(sitting.study, survey)
  const decided = entries
    .filter(({ label }) => label.decision)
    .sort((a, b) => b.label.decision!.at.getTime() - a.label.decision!.at.getTime())
  const lists = {
    open: entries.filter(({ label }) => !label.decision && !obstacleAt(label.question.screen)),
    decided,
    changed: decided.filter(({ label }) => ratingsChanged(label)),
  }
  const items = lists[show].slice(offset, offset + limit).map(({ id, label }) => ({
    id,
    criterion: label.question.criterion.name,
    disagreement: disagreementOf(label),
    ownReason: label.decision?.adjudicatorId === sitting.adjudicator.id ? label.decision.reason : null,
    ratingsChanged: ratingsChanged(label),
  }))
  const progress = progressOf(survey, obstacleAt)
  return { items, total: lists[show].length, offset, limit, progress, changed: lists.changed.length }
}

/** The disputes that other adjudicators are at. */
export async function openElsewhere(tx: Tx, { adjudicator, study }: Sitting): Promise<Set<string | null>> {
  const openedAt = { gt: new Date(Date.now() - HELD_MS) }
  const where = { studyId: study.id, id: { not: adjudicator.id }, linkHash: { not: null }, openedAt }
  return new Set((await tx.adjudicator.findMany({ where })).map(({ openId }) => openId))
}

export const nextDisputeInput = z.object({
  after: idField.optional().describe('Goes on from this dispute, and from the top once the end is reached.'),
})

export const nextDisputeReply = z.object({ id: z.string().nullable().describe('Null if no other is left for you.') })

/** Picks the next dispute, and if it can, one that nobody else is at. */
export async function nextDispute(
  token: string,
  input: z.input<typeof nextDisputeInput>,
): Promise<z.output<typeof nextDisputeReply>> {
  const sitting = await openSitting(token)
  const { after } = parseInput(nextDisputeInput, input)
  const survey = await surveyLabels(sitting.study)
  const entries = await inOrder(sitting.study, survey)
  const from = entries.findIndex(({ id }) => id === after)
  // A question that the last decision has brought up is about the text that has just been read.
  const following = from < 0 ? [] : entries.filter(({ label }) => label.parent === entries[from].label)
  const ahead = following.concat(entries.slice(from + 1), entries.slice(0, Math.max(0, from)))
  return inSitting(sitting, async (tx) => {
    // Two people who ask at once take turns here.
    await tx.$executeRaw`SELECT FROM "Adjudicator" WHERE "studyId" = ${sitting.study.id} ORDER BY id FOR NO KEY UPDATE`
    const obstacleAt = await obstaclesFor(tx, sitting, survey)
    const taken = await openElsewhere(tx, sitting)
    const open = ahead.filter(({ label }) => !label.decision && !obstacleAt(label.question.screen))
    const id = (open.find((entry) => !taken.has(entry.id)) ?? open.at(0))?.id ?? null
    await tx.adjudicator.update({ where: { id: sitting.adjudicator.id }, data: { openId: id, openedAt: new Date() } })
    return { id }
  })
}
