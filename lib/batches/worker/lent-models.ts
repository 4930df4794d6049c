import type { DownloadProgress, Models } from '@/inference/models/models'

export type OpenModels = (options: {
  signal: AbortSignal
  onProgress(progress: DownloadProgress): void
}) => Models | Promise<Models>

export interface Loan {
  models: Models
  signal: AbortSignal
  /** Stops any download or computation. The next loan opens the models afresh. */
  abort(): void
  /** The download in progress, if any. */
  download(): DownloadProgress | undefined
  /** The device, if the borrower has loaded a model. */
  device(): string | undefined
}

/** A worker's models, which stay loaded from step to step and are lent to one step at a time. */
export class LentModels {
  private held?: { models: Models; stop: AbortController }
  private progress?: DownloadProgress

  constructor(private readonly open: OpenModels) {}

  async lend(): Promise<Loan> {
    if (this.held?.stop.signal.aborted) await this.close()
    if (!this.held) {
      const stop = new AbortController()
      this.held = {
        stop,
        models: await this.open({ signal: stop.signal, onProgress: (progress) => (this.progress = progress) }),
      }
    }
    const { models, stop } = this.held
    this.progress = undefined
    let used = false
    return {
      // Watched, so that a lexical score is not said to have run on the GPU that an earlier step used.
      models: new Proxy(models, { get: (target, key) => ((used = true), Reflect.get(target, key)) }),
      signal: stop.signal,
      abort: () => stop.abort(),
      download: () => (this.progress && this.progress.loaded < this.progress.total ? this.progress : undefined),
      device: () => (used ? models.device() : undefined),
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
