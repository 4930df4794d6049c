import type { LocalChatModel } from '../../models/chat-model'
import type { LanguageModel, Likelihood } from '../../models/models'
import { byText, MEGABYTE, remember } from '../../remember'
import { inBatches } from '../batches'
import type { Checkpoint } from '../checkpoint/checkpoint'
import { describeGpt2, gpt2Feeds, nextTokenScores } from '../gpt2/graph'
import type { Runtime } from '../runtime'
import { acrossParts } from './windows'

/** A token's logits take 200 kB, twice over, so batches stay small on every device. */
const logitsBudget = (runtime: Runtime): number => Math.min(2048, runtime.tokenBudget)

/** As long as GPT-2's. The keys and values of a longer one would take gigabytes. */
const CHAT_WINDOW = 1024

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

function byWindows(
  encode: (text: string) => number[],
  size: number,
  losses: (windows: Window[]) => Promise<number[]>,
): LanguageModel {
  async function likelihoods(texts: string[]): Promise<Likelihood[]> {
    const encoded = texts.map(encode)
    const windows = encoded.map((ids) => slidingWindows(ids, Math.max(2, size)))
    return (await acrossParts(windows, losses)).map((parts, i) => ({
      loss: parts.reduce((sum, loss) => sum + loss, 0),
      tokens: Math.max(0, encoded[i].length - 1),
      windows: parts.length,
    }))
  }
  return { likelihoods: remember({ key: byText, maxBytes: 8 * MEGABYTE }, likelihoods) }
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

  const batching = { length: ({ ids }: Window) => ids.length - 1, budget: logitsBudget(runtime), run: losses }
  const encode = (text: string) => checkpoint.tokenizer.encode(text)
  return byWindows(encode, config.n_positions, (all) => inBatches(all, batching))
}

/** A text gets a start token if the tokenizer adds one, since such a model has never seen a text without. */
export function asLanguageModel(model: LocalChatModel, checkpoint: Checkpoint): LanguageModel {
  const encode = (text: string) => checkpoint.tokenizer.frame(checkpoint.tokenizer.encode(text)).ids
  return byWindows(encode, Math.min(CHAT_WINDOW, model.maxTokens), async (all) => {
    const items = all.map(({ ids, scored }) => ({ context: ids.slice(0, -scored), endings: [ids.slice(-scored)] }))
    return (await model.logProbabilities(items)).map(([score]) => -score)
  })
}
