import type { InferenceSession, Tensor } from 'onnxruntime-node'
import { ParaPanelError } from '@/core/error'
import type { Device, DownloadProgress } from '../models/models'
import type { Checkpoint } from './checkpoint/checkpoint'
import { openCheckpoint } from './checkpoint/open-checkpoint'
import { chooseDevice } from './devices/choose-device'
import { memoryForWeights } from './devices/memory'
import { Graph } from './graph/graph'
import { createSession, isOnDevice, isOutOfMemory, threadCount } from './ort'
import { locateModel } from './store/locate-model'

export interface RuntimeOptions {
  device?: Device | 'auto'
  /** By default PARAPANEL_THREADS, or else one per processor. */
  threads?: number
  /** How much loaded weights may take. By default PARAPANEL_MODEL_MEMORY_MB, or else a share of the device's memory. */
  memoryBytes?: number
  /** Reports a model's download. */
  onProgress?: (progress: DownloadProgress) => void
  /** Hears why `auto` did not take a GPU that the machine seems to have, and what it took instead. */
  onFallback?: (notice: string) => void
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
  tableRows: Map<string, number>
  /** Its outputs on the device. They live in the session's memory, and freeing one after the session crashes Node. */
  kept: Tensor[]
}

const MISFIT =
  /ShapeInferenceError|out of data bounds|dimension mismatch|broadcast|divisible|Tensor size|expected to have/i

const misfit = ({ id }: Checkpoint, detail: string) =>
  new ParaPanelError('invalid', `The weights of ${id} do not fit its config.json or its vocabulary: ${detail}`)

/** The graphs are sound, so shapes or ids that do not fit come from a checkpoint whose files disagree. */
const explainMisfit =
  (checkpoint: Checkpoint) =>
  (error: Error): never => {
    if (!MISFIT.test(error.message)) throw error
    throw misfit(checkpoint, error.message.replace(/.*Status Message: /s, '').trim())
  }

async function runLoaded(loaded: Loaded, feeds: Record<string, Tensor>): Promise<Record<string, Tensor>> {
  for (const [input, rows] of loaded.tableRows) {
    const beyond = (feeds[input].data as Int32Array).find((id) => id >= rows)
    if (beyond !== undefined)
      throw misfit(loaded.checkpoint, `row ${beyond} is needed of embeddings that have ${rows}.`)
  }
  const outputs = await loaded.session.run(feeds).catch(explainMisfit(loaded.checkpoint))
  loaded.kept = [...loaded.kept, ...Object.values(outputs)].filter(isOnDevice)
  return outputs
}

const isInUse = ({ kept }: Loaded) => kept.some(isOnDevice)

/** Opens checkpoints, and runs their graphs on one device within a memory budget. */
export class Runtime {
  /** Known once a graph has been loaded. */
  device?: Device
  private readonly checkpoints = new Map<string, Checkpoint>()
  /** Least recently used first. */
  private readonly loaded = new Map<object, Loaded>()
  private budget?: number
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
    const checkpoint = await openCheckpoint(model, this.options)
    // Another caller may have opened it meanwhile.
    if (this.checkpoints.get(model.folder) !== known) return this.checkpoint(name)
    this.checkpoints.set(model.folder, checkpoint)
    return checkpoint
  }

  /**
   * Loads the graph that `build` describes. To stay within the budget it may be unloaded while other models run,
   * and `build` is then called again when it is next used.
   */
  async session(checkpoint: Checkpoint, build: (graph: Graph) => void): Promise<Session> {
    const key = {}
    const use = async (): Promise<Loaded> => {
      this.options.signal?.throwIfAborted()
      const entry = this.loaded.get(key) ?? (await this.load(checkpoint, build))
      this.loaded.delete(key)
      this.loaded.set(key, entry)
      return entry
    }
    // No budget knows what else a device holds, so when it is full, the other models give way.
    const withRoom = <Result>(work: () => Promise<Result>) =>
      this.inTurn(() =>
        work().catch(async (error: unknown) => {
          if (!isOutOfMemory(error) || !(await this.makeRoom(checkpoint, 0))) throw error
          // Its own weights may be what did not fit, which WebGPU does not say when it loads them.
          const own = this.loaded.get(key)
          if (own && !isInUse(own)) await this.unload(key)
          return work()
        }),
      )
    await withRoom(use).catch((error: unknown) => {
      if (!isOutOfMemory(error)) throw error
      const advice = 'Choose a smaller model, or another device.'
      throw new ParaPanelError('too-large', `The model ${checkpoint.id} does not fit on ${this.device}. ${advice}`)
    })
    return { run: (feeds) => withRoom(async () => runLoaded(await use(), feeds)) }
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
    const { options } = this
    const device = (this.device ??= await chooseDevice(options.device ?? 'auto', options.onFallback))
    const graph = new Graph(checkpoint.weights, device)
    build(graph)
    this.budget ??= options.memoryBytes ?? (await memoryForWeights(device))
    await this.makeRoom(checkpoint, this.budget - graph.weightBytes)
    const { dataFolder, keptOutputs, tableRows } = graph
    const settings = { device, dataFolder, keptOutputs, threads: options.threads }
    const session = await createSession(graph.encode(), settings).catch(explainMisfit(checkpoint))
    return { checkpoint, bytes: graph.weightBytes, session, tableRows, kept: [] }
  }

  /** Unloads other checkpoints' graphs until at most `bytes` are loaded, and says whether it unloaded any. */
  private async makeRoom(checkpoint: Checkpoint, bytes: number): Promise<boolean> {
    const before = this.loaded.size
    for (const [key, other] of this.loaded) {
      // An encoder and its decoder take turns at every step, so one checkpoint's graphs stay together.
      if (this.loadedBytes <= bytes || other.checkpoint === checkpoint || isInUse(other)) continue
      await this.unload(key)
      other.checkpoint.forgetTokenizer()
    }
    return this.loaded.size < before
  }

  private async unload(key: object): Promise<void> {
    const { kept, session } = this.loaded.get(key)!
    for (const tensor of kept.filter(isOnDevice)) tensor.dispose()
    await session.release()
    this.loaded.delete(key)
  }
}
