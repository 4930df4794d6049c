import { once } from 'node:events'

// A reader such as `head` may leave early, which is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error
  process.exit(0)
})

/** Writes to standard output, and waits if the reader is slow, so that nothing piles up in memory. */
export async function write(text: string | Uint8Array): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, 'drain')
}

export const print = (text: string): Promise<void> => write(`${text}\n`)

export const printJson = (value: unknown): Promise<void> => print(JSON.stringify(value, null, 2))
