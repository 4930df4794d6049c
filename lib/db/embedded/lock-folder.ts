import { createHash } from 'node:crypto'
import { once } from 'node:events'
import fs from 'node:fs'
import net from 'node:net'
import os from 'node:os'
import path from 'node:path'
import lockfile from 'proper-lockfile'
import { ParaPanelError } from '@/core/error'

/** Calls `work` with the address of the folder's lock socket. */
async function withAddress<T>(folder: string, work: (address: string) => Promise<T>): Promise<T> {
  const real = fs.realpathSync(folder)
  if (process.platform === 'win32') {
    return work(`\\\\.\\pipe\\parapanel-${createHash('sha256').update(real).digest('hex')}`)
  }
  const direct = path.join(real, 'lock')
  if (Buffer.byteLength(direct) < 100) return work(direct)
  // A socket's path may have only about a hundred bytes.
  const shortcut = fs.mkdtempSync(path.join(os.tmpdir(), 'parapanel-'))
  try {
    fs.symlinkSync(real, path.join(shortcut, 'data'))
    return await work(path.join(shortcut, 'data/lock'))
  } finally {
    fs.rmSync(shortcut, { recursive: true })
  }
}

async function isHeld(address: string): Promise<boolean> {
  const socket = net.connect(address)
  const held = await once(socket, 'connect').then(
    () => true,
    (error: NodeJS.ErrnoException) => error.code !== 'ECONNREFUSED' && error.code !== 'ENOENT',
  )
  socket.destroy()
  return held
}

export const isFolderLocked = (folder: string): Promise<boolean> => withAddress(folder, isHeld)

/**
 * Claims a data folder for this process, and resolves to the function that frees it. The lock is a listening socket:
 * the system frees it the moment that its holder dies, and keeps it while the holder is busy or suspended. A lock
 * file with a heartbeat does neither, and serves here only to let one claimant in at a time.
 */
export async function lockFolder(folder: string): Promise<() => void> {
  const leave = await lockfile.lock(folder, {
    lockfilePath: path.join(folder, 'lock.claim'),
    retries: { retries: 60, minTimeout: 200, maxTimeout: 200 },
  })
  return withAddress(folder, async (address) => {
    if (await isHeld(address)) {
      throw new ParaPanelError(
        'conflict',
        `The data folder ${folder} is in use by another ParaPanel. Stop that one, or choose another folder with --data.`,
      )
    }
    fs.rmSync(path.join(folder, 'lock'), { force: true })
    const server = net.createServer((socket) => socket.destroy())
    await once(server.listen(address), 'listening')
    return () => void server.close()
  }).finally(leave)
}
