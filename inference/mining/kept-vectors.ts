import { randomUUID } from 'node:crypto'
import { mkdir, open, readdir, rename, writeFile } from 'node:fs/promises'
import path from 'node:path'
import type { ModelIdentity } from '../models/models'
import { KEY_LENGTH, type KeyedVector } from './prepare-embedding'
import { vectorsFromBytes } from './vectors'

const SHARD = /^(\d+)x(\d+)-[\w-]+\.vectors$/

/**
 * One model's sentence vectors in a folder. Each chunk is one file, a shard, which holds its keys and then its vectors.
 * A shard appears whole or not at all, so an interrupted command keeps its work, and two commands can share the folder.
 */
export class KeptVectors {
  private readonly folder: string

  constructor(root: string, model: ModelIdentity) {
    this.folder = path.join(root, `${path.basename(model.id)}-${model.revision.slice(0, 16)}`.replace(/[^\w.-]/g, '_'))
  }

  /** Calls `found` for each of the keys whose vector is kept. */
  async read(wantedKeys: string[], found: (position: number, vector: Float32Array) => void): Promise<void> {
    await mkdir(this.folder, { recursive: true, mode: 0o700 })
    const shards = (await readdir(this.folder)).filter((name) => SHARD.test(name))
    if (shards.length === 0) return
    const wanted = new Map(wantedKeys.map((key, position) => [key, position]))
    for (const name of shards) {
      const [count, dimensions] = SHARD.exec(name)!.slice(1).map(Number)
      const file = await open(path.join(this.folder, name))
      try {
        // A shard of the wrong size is passed over. A full disk or a power cut left it short, or it has older keys.
        if ((await file.stat()).size !== count * (KEY_LENGTH + 4 * dimensions)) continue
        const read = async (length: number) => (await file.read(Buffer.alloc(length), 0, length, null)).buffer
        const keys = await read(count * KEY_LENGTH)
        let data: Float32Array | undefined
        for (let row = 0; row < count; row++) {
          const position = wanted.get(keys.toString('latin1', row * KEY_LENGTH, (row + 1) * KEY_LENGTH))
          if (position === undefined) continue
          data ??= vectorsFromBytes(await read(count * dimensions * 4))
          found(position, data.subarray(row * dimensions, (row + 1) * dimensions))
        }
      } finally {
        await file.close()
      }
    }
  }

  async write(vectors: KeyedVector[]): Promise<void> {
    const dimensions = vectors[0].vector.length / 4
    const file = path.join(this.folder, `${vectors.length}x${dimensions}-${randomUUID()}.vectors`)
    const keys = Buffer.from(vectors.map(({ key }) => key).join(''), 'latin1')
    await writeFile(`${file}.part`, Buffer.concat([keys, ...vectors.map(({ vector }) => vector)]))
    await rename(`${file}.part`, file)
  }
}
