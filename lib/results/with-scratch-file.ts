import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import path from 'node:path'

/** A path that only this user can read, for handing a large file between processes. It is gone afterwards. */
export async function withScratchFile<Result>(work: (file: string) => Promise<Result>): Promise<Result> {
  const folder = await mkdtemp(path.join(tmpdir(), 'parapanel-results-'))
  try {
    return await work(path.join(folder, 'file'))
  } finally {
    await rm(folder, { recursive: true, force: true })
  }
}
