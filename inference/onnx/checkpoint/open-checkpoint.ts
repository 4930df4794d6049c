import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { splitRevision } from '../../models/revision'
import type { FetchOptions } from '../store/fetch-model'
import { locateModel, type LocatedModel } from '../store/locate-model'
import { isFolder } from '../store/names'
import { readJson } from '../store/read-json'
import { Checkpoint } from './checkpoint'

const adapters = z.object({ base_model: z.string(), base_revision: z.string(), adapter_rank: z.int().positive() })

/** The very weights that adapters were trained over. The hub still has them when its newest have changed. */
async function locateBase(id: string, named: z.output<typeof adapters>, options: FetchOptions): Promise<LocatedModel> {
  const { base_model: name, base_revision: revision } = named
  const found = await locateModel(name, options)
  if (found.revision === revision) return found
  if (!isFolder(name)) return locateModel(`${splitRevision(name).repository}@${revision}`, options)
  throw new ParaPanelError('invalid', `The model ${id} was trained over ${name}, whose files have changed since.`)
}

/** A model whose config.json names a base holds only what it adds to that, so the base is fetched and opened too. */
export async function openCheckpoint(model: LocatedModel, options: FetchOptions = {}): Promise<Checkpoint> {
  const named = adapters.safeParse(readJson(model, 'config.json', z.unknown())).data
  return new Checkpoint(model, named && new Checkpoint(await locateBase(model.id, named, options)))
}
