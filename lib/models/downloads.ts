import { z } from 'zod'
import { singleton } from '../singleton'

export interface Download {
  stop: AbortController
  /** Never rejects. */
  ended: Promise<void>
  /** Why it failed, once it has. */
  error?: string
}

/** The downloads that this server started, by model, until they succeed. How far they are is read from the disk. */
export const downloads = singleton('model-downloads', () => new Map<string, Download>())

export const modelNameInput = z.object({
  name: z.string().trim().min(1).max(200).describe('A hub name, such as FacebookAI/roberta-base'),
})
export type ModelNameInput = z.input<typeof modelNameInput>
