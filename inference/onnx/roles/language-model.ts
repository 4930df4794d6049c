import type { LanguageModel, Likelihood } from '../../models/models'
import { byText, MEGABYTE, remember } from '../../remember'
import { inBatches } from '../batches'
import type { Checkpoint } from '../checkpoint/checkpoint'
import { describeGpt2, gpt2Feeds, nextTokenScores } from '../gpt2/graph'
import type { Runtime } from '../runtime'
import { acrossParts } from './windows'

/** A token's logits take 200 kB, twice over, so batches stay small on every device. */
const logitsBudget = (runtime: Runtime): number => Math.min(2048, runtime.tokenBudget)

interface Window {
  ids: number[]
  /** How many tokens at its end are scored here. The others are their context. */
  scored: number
}

/** Windows that overlap by half, so that each token but the first is scored once, and with context. */
export function slidingWindows(ids: number[], size: number): Window[] {
  const windows: Window[] = []
  for (let done = 1; done < ids.length;) {
    const end = Math.min(ids.length, done === 1 ? size : done + Math.floor(size / 2))
    windows.push({ ids: ids.slice(Math.max(0, end - size), end), scored: end - done })
    done = end
  }
  return windows
}

export async function loadLanguageModel(runtime: Runtime, checkpoint: Checkpoint): Promise<LanguageModel> {
  const config = describeGpt2(checkpoint, 'perplexity')
  const session = await runtime.session(checkpoint, (g) => g.output('scores', nextTokenScores(g, config)))

  async function losses(batch: Window[]): Promise<number[]> {
    const { data } = (await session.run(gpt2Feeds(batch.map(({ ids }) => ids)))).scores
    let end = 0
    return batch.map(({ ids, scored }) => {
      end += ids.length - 1
      return (data as Float32Array).subarray(end - scored, end).reduce((sum, score) => sum - score, 0)
    })
  }

  async function likelihoods(texts: string[]): Promise<Likelihood[]> {
    const encoded = texts.map((text) => checkpoint.tokenizer.encode(text))
    const windows = encoded.map((ids) => slidingWindows(ids, Math.max(2, config.n_positions)))
    const batching = { length: ({ ids }: Window) => ids.length - 1, budget: logitsBudget(runtime), run: losses }
    const found = await acrossParts(windows, (all) => inBatches(all, batching))
    return found.map((parts, i) => ({
      loss: parts.reduce((sum, loss) => sum + loss, 0),
      tokens: Math.max(0, encoded[i].length - 1),
      windows: parts.length,
    }))
  }
  return { likelihoods: remember({ key: byText, maxBytes: 8 * MEGABYTE }, likelihoods) }
}
