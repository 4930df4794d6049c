import { mkdir, open, realpath, rename, rm } from 'node:fs/promises'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { ParaPanelError } from '@/core/error'
import type { WeightFormat } from '../../models/chat-model'
import type { Checkpoint } from '../checkpoint/checkpoint'
import { bytesPerElement, readTensor, type StoredTensor } from '../checkpoint/stored-tensor'
import { sizeOnDisk } from '../store/download-file'
import { isFolder, modelsFolder } from '../store/names'
import { tryLock } from '../store/stored-models'
import type { Llama } from './architecture'
import { type Coding, quantise } from './quantise'

/** Changing these changes results, so it needs a new name for the file and new versions of the signatures. */
const CODINGS = { int8: { bits: 8, block: 64 }, int4: { bits: 4, block: 32 } } satisfies Record<string, Coding>
/** Weights at a time, which keeps memory small and lets a cancellation through. */
const SLAB = 2 ** 21
const ALIGNMENT = 64

export interface QuantisedMatrix extends Coding {
  file: string
  rows: number
  columns: number
  blocksPerRow: number
  codes: { offset: number; length: number }
  scales: { offset: number; length: number }
}

/** The file needs no header, since the model's configuration settles where each matrix lies. */
function layOut(model: Llama, format: keyof typeof CODINGS, file: string) {
  let bytes = 0
  const take = (length: number) => {
    const offset = Math.ceil(bytes / ALIGNMENT) * ALIGNMENT
    bytes = offset + length
    return { offset, length }
  }
  const matrices = new Map<string, QuantisedMatrix>()
  for (const [name, [rows, columns]] of model.matrices) {
    // Errors in the vocabulary's rows reach the logits undiluted, so these keep 8 bits.
    const coding = CODINGS[name === model.embedding || name === model.output ? 'int8' : format]
    const blocksPerRow = Math.ceil(columns / coding.block)
    const codes = take((rows * blocksPerRow * coding.block * coding.bits) / 8)
    matrices.set(name, { ...coding, file, rows, columns, blocksPerRow, codes, scales: take(4 * rows * blocksPerRow) })
  }
  return { matrices, bytes }
}

function someRows(tensor: StoredTensor, first: number, count: number): Float32Array {
  const [, columns] = tensor.shape
  const offset = tensor.offset + first * (tensor.strides?.[0] ?? columns) * bytesPerElement(tensor.type)
  return readTensor({ ...tensor, offset, shape: [count, columns] })
}

async function write(checkpoint: Checkpoint, matrices: Map<string, QuantisedMatrix>, file: string, stop: AbortSignal) {
  const handle = await open(file, 'w')
  try {
    for (const [name, matrix] of matrices) {
      const { rows, columns } = matrix
      const step = Math.ceil(SLAB / columns)
      for (let row = 0; row < rows; row += step) {
        stop.throwIfAborted()
        const values = someRows(checkpoint.weights.locate(name), row, Math.min(step, rows - row))
        const made = quantise(values, columns, matrix)
        for (const part of ['codes', 'scales'] as const) {
          const { offset, length } = matrix[part]
          const bytes = new Uint8Array(made[part].buffer)
          // A write may be short when the disk is nearly full. The next one then says why.
          for (let done = 0; done < bytes.length;) {
            done += (await handle.write(bytes, done, bytes.length - done, offset + row * (length / rows) + done))
              .bytesWritten
          }
        }
      }
    }
    await handle.sync()
  } finally {
    await handle.close()
  }
}

/**
 * A checkpoint's matrices in 8 or 4 bits. They are rounded the first time, and kept in the store: beside a downloaded
 * model, so that they are removed with it, and never in a user's own folder.
 */
export async function quantisedMatrices(
  checkpoint: Checkpoint,
  model: Llama,
  format: Exclude<WeightFormat, 'float32'>,
  signal?: AbortSignal,
): Promise<Map<string, QuantisedMatrix>> {
  const folder = path.join(isFolder(checkpoint.id) ? modelsFolder() : checkpoint.folder, 'quantised')
  try {
    await mkdir(folder, { recursive: true })
    const file = path.join(await realpath(folder), `${checkpoint.revision}.${format}`)
    const { matrices, bytes } = layOut(model, format, file)
    const isReady = async () => (await sizeOnDisk(file)) === bytes
    const lockLost = new AbortController()
    const stop = AbortSignal.any([lockLost.signal, ...(signal ? [signal] : [])])
    while (!(await isReady())) {
      stop.throwIfAborted()
      const release = await tryLock(file, (error) => lockLost.abort(error))
      if (!release) await sleep(500)
      else if (await isReady()) await release()
      else {
        await write(checkpoint, matrices, `${file}.new`, stop)
          .then(() => rename(`${file}.new`, file))
          .finally(() => rm(`${file}.new`, { force: true }))
          .finally(release)
      }
    }
    return matrices
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException
    if (!syscall) throw error
    throw new ParaPanelError(
      'unavailable',
      `Cannot keep the ${format} weights of ${checkpoint.id} in ${folder} (${code}). ` +
        'Free some space, set PARAPANEL_MODELS to a folder that can be written, or set "weights" to float32.',
    )
  }
}
