import { realpathSync, statSync } from 'node:fs'
import path from 'node:path'
import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { hasFile, readJson, type ModelFolder } from '../store/read-json'
import { indexPytorchFile } from './pytorch-file'
import { indexSafetensors } from './safetensors'
import { readBytes, readTensor, storedBytes, type StoredTensor } from './stored-tensor'

const FORMATS = [
  { name: 'model.safetensors', index: indexSafetensors },
  { name: 'pytorch_model.bin', index: indexPytorchFile },
]
const shardList = z.object({ weight_map: z.record(z.string(), z.string().regex(/^[^/\\]+$/)) })

function indexFile(model: ModelFolder, name: string, index: typeof indexSafetensors): [string, StoredTensor][] {
  try {
    // ONNX Runtime refuses a link that leads out of the folder, and the hub's own cache is made of such links.
    const file = realpathSync(path.join(model.folder, name))
    if (readBytes(file, 0, 19).toString() === 'version https://git') throw new Error('it is only a Git LFS pointer')
    const tensors = [...index(file)]
    const { size } = statSync(file)
    if (tensors.some(([, tensor]) => tensor.offset + storedBytes(tensor) > size)) throw new Error('it is cut short')
    return tensors
  } catch (error) {
    const reason = error instanceof Error && error.name === 'Error' ? error.message : 'it is damaged'
    throw new ParaPanelError('invalid', `${name} of the model ${model.id} cannot be read: ${reason}.`)
  }
}

function indexFolder(model: ModelFolder): [string, StoredTensor][] {
  for (const { name, index } of FORMATS) {
    if (hasFile(model, name)) return indexFile(model, name, index)
    const shards = readJson(model, `${name}.index.json`, shardList)?.weight_map
    if (shards) return [...new Set(Object.values(shards))].flatMap((shard) => indexFile(model, shard, index))
  }
  throw new ParaPanelError('invalid', `The model ${model.id} has neither model.safetensors nor pytorch_model.bin.`)
}

/** A checkpoint's tensors by name. Opening reads only the files' headers. */
export class Weights {
  private readonly id: string
  private readonly tensors = new Map<string, StoredTensor>()

  /** `basePrefix`, such as `bert.`, is dropped from names, so that they are the same with and without a task head. */
  constructor(
    model: ModelFolder,
    basePrefix = '',
    private readonly base?: Weights,
  ) {
    this.id = model.id
    for (const [stored, tensor] of indexFolder(model)) {
      const name = stored.startsWith(basePrefix) ? stored.slice(basePrefix.length) : stored
      // Checkpoints that came from TensorFlow keep its names for a norm's parameters.
      this.tensors.set(name.replace(/\.gamma$/, '.weight').replace(/\.beta$/, '.bias'), tensor)
    }
  }

  has(name: string): boolean {
    return this.tensors.has(name) || Boolean(this.base?.has(name))
  }

  /** Whether a tensor is among the few that a model adds to its base. */
  isAdded(name: string): boolean {
    return this.base !== undefined && this.tensors.has(name)
  }

  /** Throws if the tensor is missing, or if `shape` is given and differs. */
  locate(name: string, shape?: number[]): StoredTensor {
    const tensor = this.tensors.get(name) ?? this.base?.tensors.get(name)
    if (!tensor) throw new ParaPanelError('invalid', `The model ${this.id} lacks the tensor ${name}.`)
    if (shape && shape.join() !== tensor.shape.join()) {
      const shapes = `has the shape ${tensor.shape.join(' × ')}, where its config.json implies ${shape.join(' × ')}`
      throw new ParaPanelError('invalid', `The tensor ${name} of the model ${this.id} ${shapes}.`)
    }
    return tensor
  }

  shape(name: string): number[] {
    return this.locate(name).shape
  }

  /** Reads the values into memory. A graph has no need to: see `Graph.weight`. */
  read(name: string): Float32Array {
    return readTensor(this.locate(name))
  }
}
