import pLimit from 'p-limit'
import type { Choice, Decoder, Decoding, Row, SpecialTokens } from '../../decoding/decoder'
import { inBatches } from '../batches'
import { bytesPerSlot } from './cache'
import { chain, type Network, type Opening, type Token, TokenReader } from './token-reader'

/** What a batch's keys and values should take. With 8-bit weights, a model of 1.7 billion then stays under 3 GB. */
const CACHE_BYTES = 400 * 2 ** 20
/** A batch whose replies outgrow the plan by this factor is started again in halves. */
const OVERRUN = 3
const MOST_ROWS = 64

function commonLength(a: number[], b: number[]): number {
  const differs = a.findIndex((token, at) => token !== b[at])
  return differs < 0 ? a.length : differs
}

/** Decodes one batch, which shrinks as its sources finish. */
class PromptDecoding implements Decoding {
  /** By place in the reader: the source, and the slot of each row's last token. */
  private readonly places: { source: number; lastSlots: number[] }[]
  private started = false

  constructor(
    private readonly reader: TokenReader,
    private readonly prompts: number[][],
    private readonly ends: number[],
    private readonly mostSlots: number,
  ) {
    this.places = prompts.map((_, source) => ({ source, lastSlots: [] }))
  }

  async step(active: { source: number; rows: Row[] }[], count: number): Promise<Choice[][][]> {
    const rowsOf = new Map(active.map(({ source, rows }) => [source, rows]))
    const choices = await (this.started ? this.readRows(rowsOf, count) : this.readPrompts(rowsOf, count))
    this.started = true
    // A search knows one end token, and a checkpoint may have several.
    const unify = (choice: Choice) => (this.ends.includes(choice.token) ? { ...choice, token: this.ends[0] } : choice)
    return active.map(({ source }) => choices.get(source)!.map((ofRow) => ofRow.map(unify)))
  }

  private async readPrompts(rowsOf: Map<number, Row[]>, count: number): Promise<Map<number, Choice[][]>> {
    const tokens = this.prompts.map(chain)
    for (const ofPrompt of tokens) ofPrompt[ofPrompt.length - 1].targets = []
    const predictions = await this.reader.read(tokens, count)
    for (const place of this.places)
      place.lastSlots = rowsOf.get(place.source)!.map(() => tokens[place.source].length - 1)
    return new Map(this.places.map(({ source, lastSlots }) => [source, lastSlots.map(() => predictions[source].best)]))
  }

  private async readRows(rowsOf: Map<number, Row[]>, count: number): Promise<Map<number, Choice[][]>> {
    const { reader, places } = this
    for (let at = places.length - 1; at >= 0; at--) {
      if (rowsOf.has(places[at].source)) continue
      reader.remove(at)
      places[at] = places[places.length - 1]
      places.pop()
    }
    if (places.length > 1 && places.length * reader.cache.slots > this.mostSlots) {
      throw new RangeError('The cache of keys and values is out of memory.')
    }
    const tokens = places.map((place, at) => {
      const fresh: Token[] = []
      place.lastSlots = rowsOf.get(place.source)!.map(({ token, parent }) => {
        // A draw that has ended stays among the rows, but costs nothing more.
        if (token === this.ends[0]) return -1
        return reader.nextSlot(at) + fresh.push({ id: token, parent: place.lastSlots[parent], targets: [] }) - 1
      })
      return fresh
    })
    const predictions = await reader.read(tokens, count)
    let next = 0
    return new Map(
      places.map(({ source, lastSlots }) => [
        source,
        lastSlots.map((slot) => (slot < 0 ? [] : predictions[next++].best)),
      ]),
    )
  }
}

/** Continues prompts. The tokens with which all of them begin are read once, and kept for the next call. */
export class PromptDecoder implements Decoder<number[]> {
  readonly special: SpecialTokens
  private kept?: { tokens: number[]; reader: TokenReader }
  private opening?: Opening
  private reader?: TokenReader
  /** One call at a time, since the next may replace the opening. */
  private readonly inTurn = pLimit(1)

  /** `ends` are the tokens that close a reply. */
  constructor(
    private readonly network: Network,
    private readonly ends: number[],
  ) {
    // A prompt takes the place of a start token, which is therefore never read.
    this.special = { start: ends[0], end: ends[0] }
  }

  inBatches<Result>(prompts: number[][], width: number, run: (batch: number[]) => Promise<Result[]>) {
    return this.inTurn(async () => {
      if (prompts.length === 0) return []
      this.opening = await this.open(prompts)
      const least = (this.slotBudget * width) / MOST_ROWS
      return inBatches([...prompts.keys()], {
        length: (index) => Math.max(least, this.slotsFor(prompts[index], width)),
        budget: this.slotBudget,
        run: (batch) => run(batch).finally(() => this.reader?.release()),
      })
    })
  }

  async start(prompts: number[][], width: number): Promise<Decoding> {
    const slots = Math.max(...prompts.map((prompt) => this.slotsFor(prompt, width)))
    this.reader = new TokenReader(this.network, { sources: prompts.length, slots }, this.opening)
    const own = prompts.map((prompt) => prompt.slice(this.opening?.length))
    return new PromptDecoding(this.reader, own, this.ends, OVERRUN * this.slotBudget)
  }

  private get slotBudget(): number {
    return Math.floor(CACHE_BYTES / bytesPerSlot(this.network.model))
  }

  /** Each reply is expected to be about as long as what sets its prompt apart, as a paraphrase is. */
  private slotsFor(prompt: number[], width: number): number {
    const own = prompt.length - (this.opening?.length ?? 0)
    return own + width * Math.min(128, Math.max(16, own))
  }

  private async open(prompts: number[][]): Promise<Opening | undefined> {
    // A prompt keeps at least its last token, whose successors are the first choices.
    const length = prompts.reduce(
      (shortest, prompt) => Math.min(shortest, commonLength(prompt, prompts[0]), prompt.length - 1),
      Infinity,
    )
    const tokens = prompts[0].slice(0, length)
    const known = commonLength(tokens, this.kept?.tokens ?? [])
    // What the kept opening lacks is read once for each prompt, which may still be less than reading a new one.
    if ((length - known) * prompts.length <= length / 2) {
      return this.kept && known > 0 ? { cache: this.kept.reader.cache, length: known } : undefined
    }
    this.kept?.reader.release()
    this.kept = undefined
    const reader = new TokenReader(this.network, { sources: 1, slots: length })
    await reader.read([chain(tokens)])
    this.kept = { tokens, reader }
    return { cache: reader.cache, length }
  }
}
