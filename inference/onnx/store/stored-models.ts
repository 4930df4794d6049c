import { readdir, readFile, rename, rm, writeFile } from 'node:fs/promises'
import path from 'node:path'
import lockfile from 'proper-lockfile'
import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { sizeOnDisk } from './download-file'
import { hubName, modelsFolder, storedFolder } from './names'

const MANIFEST = 'parapanel.json'
/** A holder renews its lock every two seconds, unless a model is running in its thread. */
const LOCK = { stale: 30_000, update: 2_000, realpath: false }

const manifestSchema = z.object({
  id: z.string(),
  revision: z.string(),
  languages: z.array(z.string()),
  files: z.array(z.object({ path: z.string(), bytes: z.number() })),
})
export type Manifest = z.output<typeof manifestSchema>

export interface StoredModel {
  id: string
  revision: string
  /** As its model card declares them. */
  languages: string[]
  folder: string
  bytes: number
  /** Less than `bytes` until the download is complete. */
  bytesOnDisk: number
  state: 'ready' | 'downloading' | 'interrupted'
}

/** Written before the download starts, so that any process can tell how far it is. */
export async function writeManifest(folder: string, manifest: Manifest): Promise<void> {
  const file = path.join(folder, MANIFEST)
  await writeFile(`${file}.new`, JSON.stringify(manifest, null, 2))
  await rename(`${file}.new`, file)
}

async function inspect(folder: string): Promise<StoredModel | undefined> {
  const manifest = await readFile(path.join(folder, MANIFEST), 'utf8')
    .then((text) => manifestSchema.parse(JSON.parse(text)))
    .catch(() => undefined)
  if (!manifest) return undefined

  const { files, ...about } = manifest
  const sum = (sizes: number[]) => sizes.reduce((a, b) => a + b, 0)
  const sizesOf = (names: string[]) => Promise.all(names.map((name) => sizeOnDisk(path.join(folder, name))))
  const bytes = sum(files.map((file) => file.bytes))
  const sizes = await sizesOf(files.map((file) => file.path))
  if (files.every((file, i) => sizes[i] === file.bytes)) {
    return { ...about, folder, bytes, bytesOnDisk: bytes, state: 'ready' }
  }
  const partials = (await readdir(folder, { recursive: true }).catch(() => [])).filter((name) => name.endsWith('.part'))
  const bytesOnDisk = Math.min(bytes, sum(sizes) + sum(await sizesOf(partials)))
  const state = (await lockfile.check(folder, LOCK)) ? 'downloading' : 'interrupted'
  return { ...about, folder, bytes, bytesOnDisk, state }
}

export const findStoredModel = (id: string): Promise<StoredModel | undefined> => inspect(storedFolder(id))

export async function listStoredModels(): Promise<StoredModel[]> {
  const names = await readdir(modelsFolder()).catch(() => [])
  const models = await Promise.all(names.sort().map((name) => inspect(path.join(modelsFolder(), name))))
  return models.filter((model) => model !== undefined)
}

/** Takes the right to change a model's folder, or gives undefined while another process has it. */
export function tryLock(folder: string, onLost: (error: Error) => void): Promise<(() => Promise<void>) | undefined> {
  return lockfile.lock(folder, { ...LOCK, onCompromised: onLost }).then(
    (release) => () => release().catch(() => undefined),
    (error: NodeJS.ErrnoException) => (error.code === 'ELOCKED' ? undefined : Promise.reject(error)),
  )
}

/** Deletes a downloaded model, or the part of one. */
export async function removeStoredModel(id: string): Promise<StoredModel> {
  const model = await findStoredModel(id)
  if (!model) throw new ParaPanelError('not-found', `The model ${hubName(id)} has not been downloaded.`)
  const release = await tryLock(model.folder, () => undefined)
  if (!release) throw new ParaPanelError('conflict', `The model ${model.id} is being downloaded. Remove it afterwards.`)
  await rm(model.folder, { recursive: true, force: true }).finally(release)
  return model
}
