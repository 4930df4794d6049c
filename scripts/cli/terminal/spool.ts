import { randomUUID } from 'node:crypto'
import { open, rm } from 'node:fs/promises'
import os from 'node:os'
import path from 'node:path'

const MOST_CHARACTERS = 1 << 20

export interface Spool<Item> {
  count: number
  /** The records again, a few at a time. May be called more than once. */
  chunks(): AsyncGenerator<Item[]>
  close(): Promise<void>
}

/**
 * Reads all records into a temporary file. So a mistake in the last line is found before any work starts, the total
 * is known, standard input can be read twice, and memory does not grow with the file.
 */
export async function spool<Item>(records: AsyncIterable<Item>, chunkSize: number): Promise<Spool<Item>> {
  const name = path.join(os.tmpdir(), `parapanel-${randomUUID()}`)
  const file = await open(name, 'wx+', 0o600)
  // The open file outlives its name, and so vanishes however the process ends.
  await rm(name)
  const lengths: number[] = []
  let pending: string[] = []
  let characters = 0
  let count = 0
  const flush = async () => {
    const bytes = Buffer.from(`[${pending.join()}]`)
    await file.writeFile(bytes)
    lengths.push(bytes.length)
    pending = []
    characters = 0
  }
  try {
    for await (const record of records) {
      const json = JSON.stringify(record)
      count++
      characters += json.length
      if (pending.push(json) >= chunkSize || characters >= MOST_CHARACTERS) await flush()
    }
    if (pending.length > 0) await flush()
  } catch (error) {
    await file.close()
    throw error
  }
  return {
    count,
    async *chunks() {
      let position = 0
      for (const length of lengths) {
        const { buffer } = await file.read(Buffer.allocUnsafe(length), 0, length, position)
        position += length
        yield JSON.parse(buffer.toString()) as Item[]
      }
    },
    close: () => file.close(),
  }
}
