import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { idField } from '@/core/fields'
import { parseInput } from '@/core/parse-input'
import { db, Prisma } from '../db/client'
import type { Actor } from '../projects/actor'
import { requireRole } from '../projects/require-role'
import { addedSchema } from './add-texts'

export const importedSchema = addedSchema
  .extend({
    id: z.string().describe('The data set.'),
    name: z.string(),
    references: z.int().describe('The sources that got references.'),
    scores: z.int().describe('The own scores that were added or replaced.'),
    cells: z.int().describe('The cells of extra columns that were added or replaced.'),
    broken: z.int().describe('Records left out under `skipBroken`. The first of them are among the warnings.'),
    account: z.array(z.string()).describe('How the file was read, what it held and what was left out, in plain words.'),
    warnings: z.array(z.string()),
  })
  .meta({ id: 'Imported' })
export type Imported = z.output<typeof importedSchema>

/** How a user's last import into a project has ended. It has either `imported` or `error`. */
export interface ImportOutcome {
  file: string
  imported?: Imported
  error?: string
}

/** Keeps how `work` ends, for a user whose page has been reloaded or left and so never gets the reply. */
export async function keepOutcome(
  { projectId, userId, file }: { projectId: string; userId: string; file: string },
  work: () => Promise<Imported>,
): Promise<Imported> {
  const begun = { file, imported: Prisma.DbNull, error: null, startedAt: new Date() }
  const where = { projectId_userId: { projectId, userId } }
  await db().importOutcome.upsert({ where, create: { projectId, userId, ...begun }, update: begun })
  const end = (data: { imported: Imported } | { error: string }) =>
    db().importOutcome.updateMany({ where: { projectId, userId, startedAt: begun.startedAt }, data })
  const imported = await work().catch(async (error: unknown) => {
    await end({
      error: error instanceof ParaPanelError ? error.message : 'The server had a fault. Its log has the cause.',
    })
    throw error
  })
  await end({ imported })
  return imported
}

export const importOutcomeInput = z.object({ projectId: idField })

/** Enough for an import to begin its operation. */
const STARTING_MS = 10_000

/** The outcome that the actor has not been shown yet, if any. An import that is under way has none. */
export async function getImportOutcome(
  actor: Actor,
  input: z.input<typeof importOutcomeInput>,
): Promise<ImportOutcome | undefined> {
  const { projectId } = parseInput(importOutcomeInput, input)
  await requireRole(actor, projectId, 'viewer')
  // Asked first, so that an import which ends in between does not pass for one that died.
  const busy = await db().operation.count({ where: { projectId, kind: 'corpora', leasedUntil: { gt: new Date() } } })
  const row = await db().importOutcome.findFirst({ where: { projectId, userId: actor.id } })
  if (!row) return undefined
  const { file, imported, error, startedAt } = row
  if (imported) return { file, imported: imported as Imported }
  if (error) return { file, error }
  if (busy || Date.now() - startedAt.getTime() < STARTING_MS) return undefined
  return { file, error: 'The server stopped before the import had ended. Upload the file again.' }
}

export async function forgetImportOutcome(actor: Actor, input: z.input<typeof importOutcomeInput>): Promise<void> {
  const { projectId } = parseInput(importOutcomeInput, input)
  await requireRole(actor, projectId, 'researcher')
  await db().importOutcome.deleteMany({ where: { projectId, userId: actor.id } })
}
