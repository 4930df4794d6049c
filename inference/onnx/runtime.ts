import os from 'node:os'
import type { InferenceSession, Tensor } from 'onnxruntime-node'
import { ParaPanelError } from '@/core/error'
import type { Device, DownloadProgress } from '../models/models'
import { Checkpoint } from './checkpoint/checkpoint'
import { chooseDevice } from './device'
import { Graph } from './graph/graph'
import { createSession, threadCount, wholeNumberSetting } from './ort'
import { locateModel } from './store/locate-model'

export interface RuntimeOptions {
  device?: Device | 'auto'
  /** By default PARAPANEL_THREADS, or else one per processor. */
  threads?: number
  /** How much loaded weights may take. By default PARAPANEL_MODEL_MEMORY_MB, or else a third of the memory. */
  memoryBytes?: number
  /** Reports a model's download. */
  onProgress?: (progress: DownloadProgress) => void
  /** Stops a download, and a computation before its next batch. */
  signal?: AbortSignal
}

export interface Session {
  run(feeds: Record<string, Tensor>): Promise<Record<string, Tensor>>
}

interface Loaded {
  checkpoint: Checkpoint
  bytes: number
  session: InferenceSession
}

function defaultMemoryBytes(): number {
  const megabytes = wholeNumberSetting('PARAPANEL_MODEL_MEMORY_MB')
  return megabytes ? megabytes * 2 ** 20 : Math.min(os.totalmem(), process.constrainedMemory() || Infinity) / 3
}

const MISFIT =
  /ShapeInferenceError|out of data bounds|dimension mismatch|broadcast|divisible|Tensor size|expected to have/i

/** The graphs are sound, so shapes or ids that do not fit come from a checkpoint whose files disagree. */
const explainMisfit =
  ({ id }: Checkpoint) =>
  (error: Error): never => {
    if (!MISFIT.test(error.message)) throw error
    const detail = error.message.replace(/.*Status Message: /s, '').trim()
    throw new ParaPanelError('invalid', `The weights of ${id} do not fit its config.json or its vocabulary: ${detail}`)
  }

/** Opens checkpoints, and runs their graphs on one device within a memory budget. */
export class Runtime {
  /** Known once a graph has been loaded. */
  device?: Device
  private readonly checkpoints = new Map<string, Checkpoint>()
  /** Least recently used first. */
  private readonly loaded = new Map<object, Loaded>()
  private queue: Promise<unknown> = Promise.resolve()

  constructor(private readonly options: RuntimeOptions = {}) {}

  /** Tokens per batch. A CPU is fastest with as many as stay in its cores' caches, and a GPU wants many. */
  get tokenBudget(): number {
    if (this.device && this.device !== 'cpu') return 16_384
    return Math.min(4096, 128 + 256 * threadCount(this.options.threads))
  }

  get loadedBytes(): number {
    return [...this.loaded.values()].reduce((sum, { bytes }) => sum + bytes, 0)
  }

  /** By hub name or folder. The same object comes back for as long as the model's files stay the same. */
  async checkpoint(name: string): Promise<Checkpoint> {
    const model = await locateModel(name, this.options)
    const known = this.checkpoints.get(model.folder)
    if (known?.revision === model.revision) return known
    const checkpoint = new Checkpoint(model)
    this.checkpoints.set(model.folder, checkpoint)
    return checkpoint
  }

  /**
   * Loads the graph that `build` describes. To stay within the budget it may be unloaded while other models run,
   * and `build` is then called again when it is next used.
   */
  async session(checkpoint: Checkpoint, build: (graph: Graph) => void): Promise<Session> {
    const key = {}
    const use = async (): Promise<InferenceSession> => {
      this.options.signal?.throwIfAborted()
      const entry = this.loaded.get(key) ?? (await this.load(checkpoint, build))
      this.loaded.delete(key)
      this.loaded.set(key, entry)
      return entry.session
    }
    await this.inTurn(use)
    return { run: (feeds) => this.inTurn(async () => (await use()).run(feeds).catch(explainMisfit(checkpoint))) }
  }

  close(): Promise<void> {
    return this.inTurn(async () => {
      for (const key of this.loaded.keys()) await this.unload(key)
      this.checkpoints.clear()
    })
  }

  /** One thing at a time, so that no session is unloaded under a caller that is about to run it. */
  private inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.queue.then(work)
    this.queue = result.then(
      () => undefined,
      () => undefined,
    )
    return result
  }

  private async load(checkpoint: Checkpoint, build: (graph: Graph) => void): Promise<Loaded> {
    this.device ??= await chooseDevice(this.options.device ?? 'auto')
    const graph = new Graph(checkpoint.weights, this.device)
    build(graph)
    const budget = this.options.memoryBytes ?? defaultMemoryBytes()
    for (const [key, other] of this.loaded) {
      // An encoder and its decoder take turns at every step, so one checkpoint's graphs stay together.
      if (this.loadedBytes + graph.weightBytes <= budget || other.checkpoint === checkpoint) continue
      await this.unload(key)
      other.checkpoint.forgetTokenizer()
    }
    const { dataFolder, device } = graph
    const session = await createSession(graph.encode(), { device, dataFolder, threads: this.options.threads }).catch(
      explainMisfit(checkpoint),
    )
    return { checkpoint, bytes: graph.weightBytes, session }
  }

  private async unload(key: object): Promise<void> {
    await this.loaded.get(key)?.session.release()
    this.loaded.delete(key)
  }
}
