import { mkdtemp, readdir, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import path from 'node:path'

const PREFIX = 'parapanel-scratch-'

const remove = (folder: string): Promise<void> => rm(folder, { recursive: true, force: true })

/** A path that only this user can read, for an upload or for handing a file between processes. It is gone afterwards. */
export async function withScratchFile<Result>(work: (file: string) => Promise<Result>): Promise<Result> {
  const folder = await mkdtemp(path.join(tmpdir(), `${PREFIX}${process.pid}-`))
  try {
    return await work(path.join(folder, 'file'))
  } finally {
    await remove(folder)
  }
}

export function hasEnded(pid: number): boolean {
  try {
    // Signal 0 only asks whether the process exists.
    return !process.kill(pid, 0)
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH'
  }
}

/** Removes the scratch files of processes that were killed. They may hold users' texts. */
export async function removeAbandonedScratchFiles(): Promise<void> {
  for (const name of await readdir(tmpdir())) {
    if (name.startsWith(PREFIX) && hasEnded(parseInt(name.slice(PREFIX.length))))
      await remove(path.join(tmpdir(), name))
  }
}
