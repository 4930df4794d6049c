import { ParaPanelError } from '@/core/error'
import type { TokenMatch, TokenMatcher, TwoTexts } from '../../models/models'
import { byText, byTexts, MEGABYTE, remember } from '../../remember'
import type { Checkpoint } from '../checkpoint/checkpoint'
import { describeEncoder } from '../encoders/architectures'
import { loadEncoder } from '../encoders/run-encoder'
import { unitLength } from '../graph/blocks'
import { floatTensor } from '../ort'
import type { Runtime } from '../runtime'
import { acrossParts, evenWindows } from './windows'

/** Token vectors are large, so only those of this much text are held at once: about 20,000 tokens. */
const CHARACTERS_AT_ONCE = 80_000

/** One window of a text: a unit vector per token, and which tokens count towards the mean. */
interface Window {
  vectors: Float32Array
  counted: boolean[]
}

/** The pairs' indices in groups of bounded size, with pairs that share their first text together. */
function groups(pairs: TwoTexts[]): number[][] {
  const byFirst = new Map<string, number[]>()
  pairs.forEach(([first], i) => byFirst.get(first)?.push(i) ?? byFirst.set(first, [i]))
  const result: number[][] = []
  let characters = Infinity
  for (const index of [...byFirst.values()].flat()) {
    const size = pairs[index][0].length + pairs[index][1].length
    if (characters + size > CHARACTERS_AT_ONCE) {
      result.push([])
      characters = 0
    }
    result[result.length - 1].push(index)
    characters += size
  }
  return result
}

function countedMean(windows: Window[], best: Float32Array[]): number {
  const values = windows.flatMap(({ counted }, w) => [...best[w]].filter((_, token) => counted[token]))
  return values.reduce((sum, value) => sum + value, 0) / values.length
}

/** The greedy matching of BERTScore. A long text is encoded in windows, and matched across all of them. */
export async function loadTokenMatcher(runtime: Runtime, checkpoint: Checkpoint, layer: number): Promise<TokenMatcher> {
  const encoder = describeEncoder(checkpoint, 'BERTScore')
  if (layer > encoder.layers) {
    throw new ParaPanelError('invalid', `The model ${checkpoint.id} has no layer ${layer}: it has ${encoder.layers}.`)
  }
  const run = await loadEncoder(runtime, checkpoint, encoder, unitLength, layer)
  const comparison = await runtime.session(checkpoint, (g) => {
    const [first, second] = ['first', 'second'].map((name) => g.input(name, 'float32', [name, encoder.width]))
    const cosines = g.op('Gemm', [first, second], { transB: 1 })
    g.output('bestOfFirst', g.op('ReduceMax', [cosines], { axes: [1], keepdims: 0 }))
    g.output('bestOfSecond', g.op('ReduceMax', [cosines], { axes: [0], keepdims: 0 }))
  })
  const special = checkpoint.tokenizer.frame([]).ids

  async function encodeAll(texts: string[]): Promise<Window[][]> {
    const { tokenizer } = checkpoint
    const inputs = texts.map((text) =>
      evenWindows(tokenizer.encodeMidText(text.trim()), encoder.maxTokens - special.length).map((ids) =>
        tokenizer.frame(ids),
      ),
    )
    const vectors = await acrossParts(inputs, run)
    return inputs.map((windows, t) =>
      windows.map(({ ids }, w) => ({ vectors: vectors[t][w], counted: ids.map((id) => !special.includes(id)) })),
    )
  }
  const bytes = (windows: Window[]) => windows.reduce((sum, { vectors }) => sum + vectors.byteLength, 0)
  const encode = remember({ key: byText, maxBytes: 32 * MEGABYTE, bytes }, encodeAll)

  async function compare(first: Window[], second: Window[]): Promise<TokenMatch | null> {
    if ([first, second].some((text) => !text.some(({ counted }) => counted.includes(true)))) return null
    const tensor = ({ vectors, counted }: Window) => floatTensor(vectors, [counted.length, encoder.width])
    const [bestOfFirst, bestOfSecond] = [first, second].map((text) =>
      text.map(({ counted }) => new Float32Array(counted.length).fill(-1)),
    )
    const raise = (best: Float32Array, found: unknown) =>
      (found as Float32Array).forEach((cosine, i) => (best[i] = Math.min(1, Math.max(best[i], cosine))))
    for (const [a, one] of first.entries()) {
      for (const [b, other] of second.entries()) {
        const found = await comparison.run({ first: tensor(one), second: tensor(other) })
        raise(bestOfFirst[a], found.bestOfFirst.data)
        raise(bestOfSecond[b], found.bestOfSecond.data)
      }
    }
    const windows = Math.max(first.length, second.length)
    return { precision: countedMean(second, bestOfSecond), recall: countedMean(first, bestOfFirst), windows }
  }

  async function matchAll(pairs: TwoTexts[]): Promise<(TokenMatch | null)[]> {
    const matches = new Array<TokenMatch | null>(pairs.length)
    for (const group of groups(pairs)) {
      const encoded = await encode(group.flatMap((index) => pairs[index]))
      for (const [i, index] of group.entries()) matches[index] = await compare(encoded[2 * i], encoded[2 * i + 1])
    }
    return matches
  }
  // Three metrics rest on the same matches.
  return { match: remember({ key: byTexts, maxBytes: 16 * MEGABYTE }, matchAll) }
}
