import type { Choice } from '../../decoding/decoder'
import type { Device } from '../../models/models'
import { padIds } from '../batches'
import { packedFeeds, packIds } from '../graph/packing'
import { floatTensor } from '../ort'
import type { Session } from '../runtime'
import type { Llama } from './architecture'
import { type Cache, newCache } from './cache'

export interface Network {
  model: Llama
  session: Session
  device: Device
}

/** A source's tokens form a tree, whose branches are beams, draws or endings. A token sees only its own ancestors. */
export interface Token {
  id: number
  /** The slot of the token before it, counted in the order of reading, or -1 for a first token. */
  parent: number
  /** Asks what follows this token: the likeliest successors, and the log-probabilities of these. */
  targets?: number[]
}

export interface Prediction {
  best: Choice[]
  ofTargets: Float32Array
}

/** The first `length` tokens in the cache of a single source. They come before those of every source. */
export interface Opening {
  cache: Cache
  length: number
}

const MASKED = -1e30
/** More would make a CPU no faster, and the attention scores and logits larger. */
const TOKENS_PER_RUN = { cpu: 256, gpu: 1024 }

/** Tokens that follow each other, for a source that has read nothing yet. */
export const chain = (ids: number[]): Token[] => ids.map((id, at) => ({ id, parent: at - 1 }))

/** Feeds the tokens of some sources to the graph, and remembers them. It must be released. */
export class TokenReader {
  readonly cache: Cache
  private readonly opening: Opening
  /** [source][slot]. */
  private readonly seen: { parent: number; position: number }[][]

  constructor(
    private readonly network: Network,
    room: { sources: number; slots: number },
    opening?: Opening,
  ) {
    const { model, device } = network
    this.cache = newCache(model, device, room.sources, room.slots)
    this.opening = opening ?? { cache: newCache(model, device, 1, 1), length: 0 }
    this.seen = Array.from({ length: room.sources }, () => [])
  }

  /** The slot that a source's next token will get. */
  nextSlot(source: number): number {
    return this.seen[source].length
  }

  /** Reads more tokens of each source. Gives a prediction, with the `count` best successors, for each that has targets. */
  async read(tokens: Token[][], count = 1): Promise<Prediction[]> {
    const most = TOKENS_PER_RUN[this.network.device === 'cpu' ? 'cpu' : 'gpu']
    const longest = Math.max(...tokens.map(({ length }) => length))
    const together = Math.max(1, Math.floor(most / longest))
    const predictions: Prediction[] = []
    for (let first = 0; first < tokens.length; first += together) {
      for (let from = 0; from < longest; from += most) {
        const some = tokens.slice(first, first + together).map((ofSource) => ofSource.slice(from, from + most))
        if (some.some(({ length }) => length > 0)) predictions.push(...(await this.run(first, some, count)))
      }
    }
    return predictions
  }

  /** Forgets a source. The last one takes its place. */
  remove(source: number): void {
    this.cache.remove(source)
    this.seen[source] = this.seen[this.seen.length - 1]
    this.seen.pop()
  }

  release(): void {
    this.cache.release()
  }

  private async run(first: number, tokens: Token[][], wanted: number): Promise<Prediction[]> {
    const { model, session } = this.network
    const mask = this.maskOf(first, tokens)
    const places = tokens.flatMap((ofSource, at) => {
      const seen = this.seen[first + at]
      return ofSource.map(({ parent }) => {
        const position = parent < 0 ? this.opening.length : seen[parent].position + 1
        return { source: first + at, slot: seen.push({ parent, position }) - 1, position }
      })
    })
    const { frequencies } = model
    const angles = Float32Array.from(places.flatMap(({ position }) => [...frequencies].map((each) => position * each)))
    const { ids, tokenOfCell, cellOfToken } = packedFeeds(tokens.map((ofSource) => ofSource.map(({ id }) => id)))
    const asked = tokens.flat().flatMap(({ targets }, token) => (targets ? [{ token, targets }] : []))
    // Not every device takes an empty tensor, so there is always one question and one target.
    const sent = asked.length > 0 ? asked : [{ token: 0, targets: [] }]
    const targets = padIds(sent.map((each) => (each.targets.length > 0 ? each.targets : [0])))
    const count = Math.min(wanted, model.vocabulary)

    const outputs = await session.run({
      ids,
      tokenOfCell,
      cellOfToken,
      mask,
      targets,
      cos: floatTensor(angles.map(Math.cos), [places.length, frequencies.length]),
      sin: floatTensor(angles.map(Math.sin), [places.length, frequencies.length]),
      asked: packIds([sent.map(({ token }) => token)]),
      count: packIds([[count]]),
      ...this.opening.cache.feeds('shared', 0, 1),
      ...this.cache.feeds('past', first, tokens.length),
    })
    this.cache.store(outputs, places)

    const best = outputs.best.data as Int32Array
    const [ofBest, ofTargets] = [outputs.logProbabilities, outputs.ofTargets].map(({ data }) => data as Float32Array)
    return asked.map((_, row) => ({
      best: Array.from({ length: count }, (_, rank) => ({
        token: best[row * count + rank],
        logProbability: ofBest[row * count + rank],
      })),
      ofTargets: ofTargets.subarray(row * targets.dims[1], (row + 1) * targets.dims[1]),
    }))
  }

  /** [sources, longest, columns]. The columns are the opening's slots, the source's slots, and its new tokens. */
  private maskOf(first: number, tokens: Token[][]) {
    const longest = Math.max(...tokens.map(({ length }) => length))
    const pastFrom = this.opening.cache.slots
    const freshFrom = pastFrom + this.cache.slots
    const columns = freshFrom + longest
    const mask = new Float32Array(tokens.length * longest * columns).fill(MASKED)
    tokens.forEach((fresh, at) => {
      const past = this.seen[first + at]
      for (let index = 0; index < fresh.length; index++) {
        const row = (at * longest + index) * columns
        mask.fill(0, row, row + this.opening.length)
        for (let slot = past.length + index; slot >= 0; slot = (past[slot] ?? fresh[slot - past.length]).parent) {
          mask[row + (slot < past.length ? pastFrom + slot : freshFrom + slot - past.length)] = 0
        }
      }
    })
    return floatTensor(mask, [tokens.length, longest, columns])
  }
}
