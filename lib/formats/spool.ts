import { createReadStream, createWriteStream } from 'node:fs'
import { pipeline } from 'node:stream/promises'
import { ParaPanelError } from '@/core/error'
import { withScratchFile } from '../scratch-file'
import { inMegabytes, limits } from './limits'
import { errorIn } from './place'
import type { Input } from './unpack'

export type Upload = Exclude<Input, string>

/**
 * Receives an upload into a temporary file, which `work` can open as often as it likes. No transaction then waits for
 * a slow connection.
 */
export async function withSpooled<Result>(upload: Upload, work: (open: () => Upload, file: string) => Promise<Result>) {
  const { name } = upload
  async function* bounded() {
    let size = 0
    for await (const chunk of upload.stream) {
      size += chunk.length
      if (size <= limits.uploadBytes) yield chunk
      else
        throw errorIn(
          name,
          `an upload may have ${inMegabytes(limits.uploadBytes)} at most. Gzip or split it.`,
          'too-large',
        )
    }
  }
  return withScratchFile(async (file) => {
    await pipeline(bounded, createWriteStream(file)).catch((error: NodeJS.ErrnoException) => {
      if (error instanceof ParaPanelError) throw error
      if (error.code === 'ENOSPC') throw errorIn(name, 'the server’s disk is full.', 'unavailable')
      throw errorIn(name, 'the upload broke off. Nothing was imported.')
    })
    return work(() => ({ name, stream: { [Symbol.asyncIterator]: () => createReadStream(file).iterator() } }), file)
  })
}
