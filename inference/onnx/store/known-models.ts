import { z } from 'zod'
import { modelCatalog } from '../../models/catalog'
import { listStoredModels } from './stored-models'

export const knownModelSchema = z.object({
  id: z.string(),
  use: z.string().nullable().describe('What ParaPanel uses it for, if anything by default.'),
  state: z.enum(['ready', 'downloading', 'interrupted', 'absent']),
  revision: z.string().nullable(),
  bytes: z.int().describe('An estimate while the model is absent.'),
  bytesOnDisk: z.int(),
})
export type KnownModel = z.output<typeof knownModelSchema>

/** The models in the store, and then the suggested ones that are not. It asks the hub nothing. */
export async function knownModels(): Promise<KnownModel[]> {
  const stored = (await listStoredModels()).map(({ id, state, revision, bytes, bytesOnDisk }): KnownModel => {
    const use = modelCatalog.find((entry) => entry.id === id)?.use ?? null
    return { id, use, state, revision, bytes, bytesOnDisk }
  })
  const absent = modelCatalog
    .filter((entry) => !stored.some(({ id }) => id === entry.id))
    .map(({ id, use, megabytes }): KnownModel => {
      return { id, use, state: 'absent', revision: null, bytes: megabytes * 1e6, bytesOnDisk: 0 }
    })
  return [...stored, ...absent]
}
