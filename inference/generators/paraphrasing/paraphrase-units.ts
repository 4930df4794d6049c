import type { ChatModel } from '../../chat/chat-model'
import { countBleu, scoreBleu } from '../../metrics/lexical/bleu'
import { formatSignature } from '../../signature'
import { rewriteOnce } from '../rewriting/rewrite-once'
import type { Rewritten } from '../rewriting/rewrite-units'
import { findObjections, type Objection, OBJECTIONS, plainObjection } from './checks'
import type { Unit } from './examples'
import { chooseProposer, type ParaphrasingContext, paraphrasingFields } from './options'
import { conversationFor } from './prompt'

/** The checks read a text and its candidate together, in at most 512 tokens. */
export const MOST_CHARACTERS = 900
/** A candidate that moves this much less than was asked for is kept only if no later attempt does better. */
const SLACK = 0.2
/** About how far a model moves when nothing pushes it, and the push for each further unit of distance. */
const UNPUSHED = 0.4
const PUSH_PER_DISTANCE = 6
/** How much the push changes from one attempt to the next. */
const PUSH_STEP = 1
/** An endpoint's model may think before it answers. */
const MOST_TOKENS = 2048

const REASONS: Record<Objection, string> = {
  wording: 'the model kept the wording',
  facts: 'no candidate kept the names, numbers and negations',
  meaning: 'no candidate kept the meaning',
}

interface Candidate {
  source: string
  output: string
  /** One less the self-BLEU, as a share. */
  moved: number
}

/** The work on one sentence or paragraph. */
class Search {
  /** The candidate nearest to the distance, among those that passed. */
  best?: Candidate
  push: number
  private waiting: Candidate[] = []
  private readonly refused = new Map<string, Objection>()
  private readonly objections = new Set<Objection>()
  private astray = false
  private failure = ''

  constructor(
    readonly source: string,
    private readonly distance: number,
    private readonly lang: string,
  ) {
    this.push = PUSH_PER_DISTANCE * (distance - UNPUSHED)
  }

  get satisfied(): boolean {
    return this.best !== undefined && this.best.moved >= this.distance - SLACK
  }

  /** Queues the new candidates that could improve on the best, most promising first. */
  offer(replies: { text: string | null; note?: string }[]): void {
    const { source, lang } = this
    const miss = (candidate?: Candidate) => (candidate ? Math.abs(candidate.moved - this.distance) : Infinity)
    for (const { text: output, note = '' } of replies) {
      if (output === null) {
        this.failure = note
        this.astray = true
        continue
      }
      const objection = plainObjection({ source, output }, lang) ?? this.refused.get(output)
      if (objection) this.object(objection)
      else if (!this.waiting.some((each) => each.output === output))
        this.waiting.push({ source, output, moved: 1 - scoreBleu(countBleu(output, [source], lang), true) / 100 })
    }
    this.waiting = this.waiting.filter((each) => miss(each) < miss(this.best)).sort((a, b) => miss(a) - miss(b))
  }

  get next(): Candidate | undefined {
    return this.waiting[0]
  }

  /** Takes the verdict on `next`. */
  settle(objection: Objection | undefined): void {
    if (objection) {
      this.object(objection)
      this.refused.set(this.waiting.shift()!.output, objection)
    } else {
      this.best = this.waiting[0]
      this.waiting = []
    }
  }

  /** Pulls the model back where its last replies went astray, and pushes where they kept too close to the source. */
  steer(): void {
    this.push += this.astray && !this.best ? -PUSH_STEP : PUSH_STEP
    this.astray = false
  }

  private object(objection: Objection): void {
    this.objections.add(objection)
    this.astray ||= objection !== 'wording'
  }

  result(): Rewritten {
    if (this.best) return { text: this.best.output }
    const furthest = OBJECTIONS.findLast((objection) => this.objections.has(objection))
    const why = furthest ? REASONS[furthest] : `the model gave no candidate (${this.failure.replace(/\.$/, '')})`
    return { text: this.source, kept: true, why }
  }
}

async function attempt(searches: Search[], round: number, unit: Unit, model: ChatModel, context: ParaphrasingContext) {
  const { lang, seed, options } = context
  // Most texts need only the likeliest reply. The few that come back can afford several draws each.
  const draws = Math.min(3, round + 1)
  const temperature = round === 0 ? 0 : 0.6
  // An endpoint cannot be pulled towards the source, so it is asked for a small change where nothing has passed.
  const modest = ({ best }: Search) => Boolean(options.endpoint) && round > 1 && !best
  for (const group of [searches.filter((each) => !modest(each)), searches.filter(modest)]) {
    if (group.length === 0) continue
    const wish = { lang, unit, distance: modest(group[0]) ? 0 : options.distance }
    const conversations = group.map(({ source, push }) => conversationFor(source, wish, push))
    const replies = await model.ask(
      conversations,
      { temperature, maxTokens: MOST_TOKENS, seed: seed + 3 * round },
      draws,
    )
    group.forEach((search, at) => search.offer(replies.slice(at * draws, (at + 1) * draws)))
  }
  // One candidate of each text at a time, so that none is checked after a better one has passed.
  for (let open = searches; (open = open.filter(({ next }) => next)).length > 0;) {
    const objections = await findObjections(
      open.map(({ next }) => next!),
      context,
    )
    open.forEach((search, at) => search.settle(objections[at]))
  }
}

function unfit(text: string): Rewritten | undefined {
  if (!/\p{L}/u.test(text)) return { text, kept: true, why: 'it has no words' }
  if (text.length <= MOST_CHARACTERS) return undefined
  return { text, kept: true, why: `it has over ${MOST_CHARACTERS} characters, which is more than the checks read` }
}

/** For each sentence or paragraph, a chat model's candidate that passed the checks, or else the text and why. */
export async function paraphraseUnits(texts: string[], unit: Unit, context: ParaphrasingContext): Promise<Rewritten[]> {
  const { lang, models, options } = context
  const signature = formatSignature('paraphrase', 1, { ...(await paraphrasingFields(context)), unit })
  return rewriteOnce(texts, { models, signature }, async (missing) => {
    const model = await chooseProposer(context)
    const searches = missing.map((text) => new Search(text, options.distance, lang))
    let open = searches.filter(({ source }) => !unfit(source))
    for (let round = 0; round < options.attempts && open.length > 0; round++) {
      await attempt(open, round, unit, model, context)
      open = open.filter(({ satisfied }) => !satisfied)
      for (const search of open) search.steer()
    }
    return searches.map((search) => unfit(search.source) ?? search.result())
  })
}
