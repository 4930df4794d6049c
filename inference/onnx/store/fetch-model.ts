import { mkdir, rm } from 'node:fs/promises'
import { setTimeout as sleep } from 'node:timers/promises'
import { ParaPanelError } from '@/core/error'
import type { DownloadProgress } from '../../models/models'
import { splitRevision } from '../../models/revision'
import { downloadFile } from './download-file'
import { describeOnHub, type Waiting } from './hub'
import { hubName, modelsFolder, storedFolder } from './names'
import { neededFiles } from './needed-files'
import { findStoredModel, tryLock, writeManifest, type StoredModel } from './stored-models'

const REPORT_EVERY_MS = 250

export interface FetchOptions extends Waiting {
  /** Called first with the size, before any weights travel, and then a few times a second. */
  onProgress?: (progress: DownloadProgress) => void
}

/** What fetching a model would download. */
export async function planDownload(name: string, waiting: Waiting = {}) {
  const id = hubName(name)
  const { revision, languages, files: published } = await describeOnHub(id, waiting)
  const files = neededFiles(id, published)
  return { id, revision, languages, files, bytes: files.reduce((sum, file) => sum + file.bytes, 0) }
}

async function download(id: string, { onProgress, onPause }: FetchOptions, signal: AbortSignal): Promise<void> {
  const folder = storedFolder(id)
  const { bytes: total, ...plan } = await planDownload(id, { signal, onPause })
  const earlier = await findStoredModel(id)
  if (earlier && earlier.revision !== plan.revision) await rm(folder, { recursive: true })
  await mkdir(folder, { recursive: true })
  await writeManifest(folder, plan)

  let finished = 0
  let reportedAt = 0
  const onBytes = (bytes: number) => {
    if (Date.now() - reportedAt < REPORT_EVERY_MS || finished + bytes >= total) return
    reportedAt = Date.now()
    onProgress?.({ model: id, loaded: finished + bytes, total })
  }
  onBytes(0)
  for (const file of plan.files) {
    await downloadFile({ id, revision: plan.revision, file, folder, onBytes, signal, onPause })
    finished += file.bytes
  }
  onProgress?.({ model: id, loaded: total, total })
}

async function fetchInTurn(id: string, options: FetchOptions): Promise<StoredModel> {
  const { onProgress, signal } = options
  const lockLost = new AbortController()
  const stop = AbortSignal.any([lockLost.signal, ...(signal ? [signal] : [])])
  for (;;) {
    const stored = await findStoredModel(id)
    if (stored?.state === 'ready') return stored
    stop.throwIfAborted()
    await mkdir(modelsFolder(), { recursive: true })
    const release = await tryLock(storedFolder(id), () =>
      lockLost.abort(new ParaPanelError('unavailable', `Another process took over the download of ${id}. Try again.`)),
    )
    if (!release) {
      if (stored) onProgress?.({ model: id, loaded: stored.bytesOnDisk, total: stored.bytes })
      await sleep(REPORT_EVERY_MS)
      continue
    }
    try {
      if ((await findStoredModel(id))?.state !== 'ready') await download(id, options, stop)
    } finally {
      await release()
    }
  }
}

/**
 * Makes sure that a model is in the store. One that is there costs no request, and stays at its revision.
 * A name that ends with another revision, as in `owner/name@commit`, gets a copy of its own.
 * When two processes ask at once, one downloads and the other follows its progress.
 */
export async function fetchModel(name: string, options: FetchOptions = {}): Promise<StoredModel> {
  const id = hubName(name)
  const { repository, revision } = splitRevision(id)
  const usual = revision ? await findStoredModel(repository) : undefined
  if (revision && usual?.state === 'ready' && usual.revision.startsWith(revision)) return usual
  return fetchInTurn(id, options).catch((error: NodeJS.ErrnoException) => {
    if (!['ENOSPC', 'EDQUOT', 'EACCES', 'EPERM', 'EROFS', 'ENOTDIR', 'EEXIST'].includes(error.code ?? '')) throw error
    throw new ParaPanelError(
      'unavailable',
      `Cannot store the model ${id} in ${modelsFolder()} (${error.code}). ` +
        'Free some space, or set PARAPANEL_MODELS to a folder that can be written.',
    )
  })
}
