import type { DownloadProgress, Models } from '@/inference/models/models'

export type OpenModels = (options: {
  signal: AbortSignal
  onProgress(progress: DownloadProgress): void
  onFallback(notice: string): void
}) => Models | Promise<Models>

/** One step's use of the worker's models. */
export interface Loan {
  models: Models
  signal: AbortSignal
  /** Stops any download or computation. Stopped models cannot be used again, so the next step has to load them anew. */
  abort(): void
  /** The download in progress, if any. */
  download(): DownloadProgress | undefined
  /** The device that the models ran on, or none if this step has used no model. */
  device(): string | undefined
  /** Why that is not the best device that the machine seems to have, if so. */
  fallback(): string | undefined
}

/** A worker's models, which stay loaded from step to step and are lent to one step at a time. */
export class LentModels {
  private held?: { models: Models; stop: AbortController }
  private progress?: DownloadProgress
  private fallback?: string

  constructor(private readonly open: OpenModels) {}

  async lend(): Promise<Loan> {
    if (this.held?.stop.signal.aborted) await this.close()
    if (!this.held) {
      const stop = new AbortController()
      this.fallback = undefined
      this.held = {
        stop,
        models: await this.open({
          signal: stop.signal,
          onProgress: (progress) => (this.progress = progress),
          onFallback: (notice) => (this.fallback = notice),
        }),
      }
    }
    const { models, stop } = this.held
    this.progress = undefined
    let used = false
    return {
      // The proxy notes whether this step touches the models at all. Without it, a metric that needs no model would be
      // reported as running on the GPU that an earlier step used.
      models: new Proxy(models, { get: (target, key) => ((used = true), Reflect.get(target, key)) }),
      signal: stop.signal,
      abort: () => stop.abort(),
      download: () => (this.progress && this.progress.loaded < this.progress.total ? this.progress : undefined),
      device: () => (used ? models.device() : undefined),
      fallback: () => (used ? this.fallback : undefined),
    }
  }

  abort(): void {
    this.held?.stop.abort()
  }

  async close(): Promise<void> {
    const { held } = this
    this.held = undefined
    await held?.models.close()
  }
}
