import { z } from 'zod'
import { importedSchema, importFile, type importFileInput } from '../corpora/import-file'
import type { Upload } from '../formats/spool'
import type { Actor } from '../projects/actor'
import { queueQuickScores } from './score-parts'

export const uploadFileReply = importedSchema.extend({ batchId: z.string().nullable() })

/** Imports a file and, if it brought new outputs, starts the batch that gives them their lexical scores. */
export async function uploadFile(
  actor: Actor,
  input: z.input<typeof importFileInput>,
  stream: Upload['stream'],
): Promise<z.output<typeof uploadFileReply>> {
  let batchId: string | null = null
  const imported = await importFile(actor, input, stream, async (tx, dataset, { outputs }) => {
    if (outputs > 0) batchId = (await queueQuickScores(tx, dataset)).id
  })
  return { ...imported, batchId }
}
