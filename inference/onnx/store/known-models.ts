import { modelCatalog } from '../../models/catalog'
import { listStoredModels, type StoredModel } from './stored-models'

export interface KnownModel {
  id: string
  /** What ParaPanel uses it for, if anything by default. */
  use: string | null
  state: StoredModel['state'] | 'absent'
  revision: string | null
  /** An estimate while the model is absent. */
  bytes: number
  bytesOnDisk: number
}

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
