import { randomUUID } from 'node:crypto'
import { z } from 'zod'
import { idField } from '@/core/fields'
import { parseInput } from '@/core/parse-input'
import { db } from '../db/client'
import { withSpooled, type Upload } from '../formats/spool'
import { runOperation } from '../operations/operation'
import type { Actor } from '../projects/actor'
import { recordAudit } from '../projects/record-audit'
import { requireRole } from '../projects/require-role'
import { importOptions } from '../ratings/imported/reading-options'
import { ratingSetSummarySchema } from '../ratings/imported/stored-bundle'
import { ask } from './process/ask'

export const importRatingsInput = importOptions.extend({ projectId: idField })

export const importRatingsReply = z.object({
  id: z.string(),
  summary: ratingSetSummarySchema,
  warnings: z.array(z.string()),
})

/** Imports a file of ratings, or a bundle. If anything in it is refused, nothing is kept. */
export async function importRatings(
  actor: Actor,
  input: z.input<typeof importRatingsInput>,
  stream: Upload['stream'],
): Promise<z.output<typeof importRatingsReply>> {
  const { projectId, ...options } = parseInput(importRatingsInput, input)
  await requireRole(actor, projectId, 'researcher')
  const name = options.name ?? (options.file.replace(/(\.\w{1,5}){1,2}$/, '') || options.file)
  const id = randomUUID()
  const spec = {
    kind: 'ratingsImport',
    targetId: id,
    projectId,
    userId: actor.id,
    label: `Importing ${options.file}`,
  } as const
  return withSpooled({ name: options.file, stream }, (_, path) =>
    runOperation(spec, async ({ step }) => {
      await step((tx) => tx.ratingSet.create({ data: { id, projectId, name } }))
      const result = await ask(id, 'readUpload', id, path, options)
      await recordAudit(db(), actor, { projectId, action: 'ratings.import', detail: name })
      return { id, ...result }
    }),
  )
}
