import { z } from 'zod'
import { importFile, type importFileInput } from '../corpora/import-file'
import { importedSchema } from '../corpora/import-outcome'
import type { Upload } from '../formats/spool'
import type { Actor } from '../projects/actor'
import { queueQuickScores } from './score-parts'

export const uploadFileReply = importedSchema.extend({ batchId: z.string().nullable() })

/** Imports a file and, if it brought new outputs or references, starts the batch that gives them their lexical scores. */
export async function uploadFile(
  actor: Actor,
  input: z.input<typeof importFileInput>,
  stream: Upload['stream'],
): Promise<z.output<typeof uploadFileReply>> {
  let batchId: string | null = null
  const imported = await importFile(actor, input, stream, async (tx, dataset, { outputs, references }) => {
    if (outputs > 0) batchId = (await queueQuickScores(tx, dataset)).id
    else if (references > 0 && (await tx.system.count({ where: { datasetId: dataset.id } })))
      batchId = (await queueQuickScores(tx, dataset, 'Score against the references')).id
  })
  return { ...imported, batchId }
}
