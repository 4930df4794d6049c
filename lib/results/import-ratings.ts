import { z } from 'zod'
import { parseInput } from '@/core/parse-input'
import { db } from '../db/client'
import { withSpooled, type Upload } from '../formats/spool'
import type { Actor } from '../projects/actor'
import { recordAudit } from '../projects/record-audit'
import { requireRole } from '../projects/require-role'
import { importOptions } from '../ratings/imported/reading-options'
import { ask } from './process/ask'

export const importRatingsInput = importOptions.extend({ projectId: z.string() })

const DAY_MS = 86_400_000

/** Imports a file of ratings, or a bundle. If anything in it is refused, nothing is kept. */
export async function importRatings(actor: Actor, input: z.input<typeof importRatingsInput>, stream: Upload['stream']) {
  const { projectId, ...options } = parseInput(importRatingsInput, input)
  await requireRole(actor, projectId, 'researcher')
  const name = options.name ?? (options.file.replace(/(\.\w{1,5}){1,2}$/, '') || options.file)
  // What a server that was killed in mid-import left behind.
  await db().ratingSet.deleteMany({
    where: { projectId, revision: 0, createdAt: { lt: new Date(Date.now() - DAY_MS) } },
  })

  return withSpooled({ name: options.file, stream }, async (_, path) => {
    const { id } = await db().ratingSet.create({ data: { projectId, name } })
    try {
      const result = await ask(id, 'readUpload', id, path, options)
      await recordAudit(db(), actor, { projectId, action: 'ratings.import', detail: name })
      return { id, ...result }
    } catch (error) {
      await db().ratingSet.deleteMany({ where: { id } })
      throw error
    }
  })
}
