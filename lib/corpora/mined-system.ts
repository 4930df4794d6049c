import { db } from '../db/client'
import { shown } from './shown'

/**
 * The name of the system that holds a data set's mined pairs, also in a data set that was cut from a mined one. Other
 * systems can be generated beside it, and only its signature tells it from them.
 */
export async function minedSystem(datasetId: string): Promise<string | null> {
  const system = await db().system.findFirst({ where: { datasetId, signature: { startsWith: 'mine|' }, ...shown } })
  return system?.name ?? null
}
