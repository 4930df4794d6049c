import type { Entity, EntityTagger } from '../../models/models'
import { byText, MEGABYTE, remember } from '../../remember'
import type { Checkpoint } from '../checkpoint/checkpoint'
import { describeEncoder } from '../encoders/architectures'
import { loadEncoder } from '../encoders/run-encoder'
import { linear } from '../graph/blocks'
import type { Runtime } from '../runtime'
import { classLabels, softmax } from './labels'
import { acrossParts } from './windows'

/** A Chinese character, a run of letters and digits, or any other sign: where BERT splits, too. */
const WORD = /\p{sc=Han}|(?:(?!\p{sc=Han})[\p{L}\p{M}\p{N}\u00ad])+|\S/gu

interface TaggedWord {
  start: number
  end: number
  label: string
  probability: number
}

/** Windows that overlap by a quarter. Each labels the tokens `from..to`, which lie away from its cut edges. */
export function overlappingWindows(length: number, room: number): { start: number; from: number; to: number }[] {
  const margin = Math.floor(room / 8)
  const windows = []
  for (let from = 0; from < length;) {
    const start = Math.max(0, from - margin)
    const to = start + room >= length ? length : start + room - margin
    windows.push({ start, from, to })
    from = to
  }
  return windows
}

/** Joins words by their labels, in the IO, BIO or BIOES scheme. */
export function joinEntities(words: TaggedWord[]): Entity[] {
  const entities: Entity[] = []
  let open: Entity | undefined
  for (const { start, end, label, probability } of words) {
    const [, position = 'I', type] = /^(?:([BIELSU])[-_])?(.*)$/s.exec(label)!
    if (type === 'O') open = undefined
    else if (open?.type === type && 'IEL'.includes(position)) {
      Object.assign(open, { end, probability: Math.min(open.probability, probability) })
    } else entities.push((open = { start, end, type, probability }))
    if ('ELSU'.includes(position)) open = undefined
  }
  return entities
}

/** Named entities by a token-classification checkpoint. A word gets the label of its first token, as in training. */
export async function loadEntityTagger(runtime: Runtime, checkpoint: Checkpoint): Promise<EntityTagger> {
  const labels = classLabels(checkpoint, 'TokenClassification')
  const encoder = describeEncoder(checkpoint, 'finding names')
  const run = await loadEncoder(runtime, checkpoint, encoder, (g, hidden) => linear(g, hidden, 'classifier'))
  const frame = checkpoint.tokenizer.frame([-1]).ids
  const [opening, room] = [frame.indexOf(-1), encoder.maxTokens - frame.length + 1]

  function prepare(text: string) {
    const ids: number[] = []
    const words = [...text.matchAll(WORD)].flatMap(({ 0: word, index: start }) => {
      const token = ids.length
      for (const id of checkpoint.tokenizer.encodeMidText(word)) ids.push(id)
      return ids.length > token ? [{ start, end: start + word.length, token }] : []
    })
    return { ids, words, windows: overlappingWindows(ids.length, room) }
  }

  async function entities(texts: string[]): Promise<Entity[][]> {
    const prepared = texts.map(prepare)
    const inputs = prepared.map(({ ids, windows }) =>
      windows.map(({ start }) => checkpoint.tokenizer.frame(ids.slice(start, start + room))),
    )
    const logits = await acrossParts(inputs, run)
    return prepared.map(({ words, windows }, t) => {
      const tagged = words.map(({ token, ...span }) => {
        const w = windows.findIndex(({ to }) => token < to)
        const at = (opening + token - windows[w].start) * labels.length
        const probabilities = softmax(logits[t][w].subarray(at, at + labels.length))
        const probability = Math.max(...probabilities)
        return { ...span, label: labels[probabilities.indexOf(probability)], probability }
      })
      return joinEntities(tagged)
    })
  }
  const bytes = (found: Entity[]) => 64 * found.length
  return { entities: remember({ key: byText, maxBytes: 8 * MEGABYTE, bytes }, entities) }
}
