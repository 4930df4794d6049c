import { createHash, randomUUID } from 'node:crypto'
import { mkdir, open, readdir, rename, writeFile } from 'node:fs/promises'
import path from 'node:path'
import type { ModelIdentity } from '../models/models'
import { vectorsFromBytes, vectorsToBytes, type Vectors } from './vectors'

const KEY_BYTES = 16
const SHARD = /^(\d+)x(\d+)-[\w-]+\.vectors$/

const keyOf = (text: string) => createHash('sha256').update(text).digest().subarray(0, KEY_BYTES)

/**
 * One model's sentence vectors on disk, found by the sentence's digest. A shard is its keys and then its vectors, and
 * appears whole or not at all, so an interrupted run keeps its work and two runs can share the folder.
 */
export class KeptVectors {
  private readonly folder: string

  constructor(root: string, model: ModelIdentity) {
    this.folder = path.join(root, `${path.basename(model.id)}-${model.revision.slice(0, 16)}`.replace(/[^\w.-]/g, '_'))
  }

  /** Calls `found` for each of the texts whose vector is kept. */
  async read(texts: string[], found: (position: number, vector: Float32Array) => void): Promise<void> {
    await mkdir(this.folder, { recursive: true, mode: 0o700 })
    const shards = (await readdir(this.folder)).filter((name) => SHARD.test(name))
    if (shards.length === 0) return
    const wanted = new Map(texts.map((text, position) => [keyOf(text).toString('latin1'), position]))
    for (const name of shards) {
      const [count, dimensions] = SHARD.exec(name)!.slice(1).map(Number)
      const file = await open(path.join(this.folder, name))
      try {
        // A shard that a full disk or a power cut left short is passed over.
        if ((await file.stat()).size !== count * (KEY_BYTES + 4 * dimensions)) continue
        const read = async (length: number) => (await file.read(Buffer.alloc(length), 0, length, null)).buffer
        const keys = await read(count * KEY_BYTES)
        let data: Float32Array | undefined
        for (let row = 0; row < count; row++) {
          const position = wanted.get(keys.toString('latin1', row * KEY_BYTES, (row + 1) * KEY_BYTES))
          if (position === undefined) continue
          data ??= vectorsFromBytes(await read(count * dimensions * 4))
          found(position, data.subarray(row * dimensions, (row + 1) * dimensions))
        }
      } finally {
        await file.close()
      }
    }
  }

  async write(texts: string[], { data, dimensions }: Vectors): Promise<void> {
    const file = path.join(this.folder, `${texts.length}x${dimensions}-${randomUUID()}.vectors`)
    await writeFile(`${file}.part`, Buffer.concat([...texts.map(keyOf), vectorsToBytes(data)]))
    await rename(`${file}.part`, file)
  }
}
