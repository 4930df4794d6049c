import { seededRandom } from '@/core/random'
import { BeamSearch } from './beam-search'
import type { Choice, Decoder, Decoding, SpecialTokens } from './decoder'
import { draw, Sampling } from './sampling'
import type { Hypothesis, Penalty, Search } from './search'

export type Strategy =
  | { kind: 'greedy' }
  | { kind: 'beam'; beams: number }
  | { kind: 'sample'; draws: number; topK: number; topP: number; temperature: number; seed: number }

export type { Penalty }

export interface DecodingJob<Source> {
  source: Source
  /** An output that reaches this many tokens is cut off, and then lacks the end token. */
  maxTokens: number
  penalties?: Penalty[]
  /** Tokens that every output must begin with. */
  opening?: number[]
  /** Takes the place of the strategy's own search. It must have as many rows. */
  search?(): Search
}

export const widthOf = (strategy: Strategy): number =>
  strategy.kind === 'beam' ? strategy.beams : strategy.kind === 'sample' ? strategy.draws : 1

const choicesNeeded = (strategy: Strategy) =>
  strategy.kind === 'beam' ? 2 * strategy.beams : strategy.kind === 'sample' ? strategy.topK : 1

/** Each job's outputs, best first. Jobs are batched by length, and none depends on what else is in its batch. */
export async function decode<Source>(
  model: Decoder<Source>,
  jobs: DecodingJob<Source>[],
  strategy: Strategy,
): Promise<Hypothesis[][]> {
  const sources = jobs.map(({ source }) => source)
  return model.inBatches(sources, widthOf(strategy), async (indices) => {
    const batch = indices.map((index) => jobs[index])
    const decoding = await model.start(
      indices.map((index) => sources[index]),
      widthOf(strategy),
    )
    return decodeBatch(decoding, batch, strategy, model.special).finally(() => decoding.close?.())
  })
}

async function decodeBatch<Source>(
  decoding: Decoding,
  jobs: DecodingJob<Source>[],
  strategy: Strategy,
  special: SpecialTokens,
) {
  const needed = choicesNeeded(strategy)
  const searches = jobs.map((job) => job.search?.() ?? startSearch(job, strategy, special))
  const first = special.forcedFirst === undefined ? [] : [special.forcedFirst]
  const openings = jobs.map(({ opening = [] }) => [...first, ...opening])
  let active = [...jobs.keys()]
  for (let step = 0; active.length > 0; step++) {
    const penalties = active.map((source) =>
      searches[source].rows.map(({ tokens }) =>
        sumPenalties(searches[source].penalties ?? jobs[source].penalties ?? [], special, tokens),
      ),
    )
    // A penalty only lowers a token, so the best tokens after it are among that many more of the best before it.
    const spare = Math.max(...penalties.flat().map(({ size }) => size))
    const choices = await decoding.step(
      active.map((source) => ({ source, rows: searches[source].rows })),
      needed + spare,
    )
    active.forEach((source, at) =>
      searches[source].advance(
        choices[at].map((offered, row) =>
          step >= openings[source].length
            ? applyPenalties(offered, penalties[at][row]).slice(0, needed)
            : [{ token: openings[source][step], logProbability: 0 }],
        ),
      ),
    )
    active = active.filter((source) => !searches[source].done)
  }
  return searches.map((search) => search.results())
}

function startSearch<Source>(job: DecodingJob<Source>, strategy: Strategy, special: SpecialTokens): Search {
  if (strategy.kind === 'beam' && strategy.beams > 1) return new BeamSearch(strategy.beams, special, job.maxTokens)
  if (strategy.kind !== 'sample') return new Sampling([([best]) => best], special, job.maxTokens)
  const picks = Array.from({ length: strategy.draws }, (_, row) => {
    const random = seededRandom(strategy.seed, JSON.stringify(job.source), row)
    return (choices: Choice[]) => draw(choices, strategy.temperature, strategy.topP, random)
  })
  return new Sampling(picks, special, job.maxTokens)
}

function sumPenalties(penalties: Penalty[], { banned = [] }: SpecialTokens, tokens: number[]): Map<number, number> {
  const sum = new Map(banned.map((token) => [token, Infinity]))
  for (const penalty of penalties) {
    for (const [token, amount] of penalty(tokens)) sum.set(token, (sum.get(token) ?? 0) + amount)
  }
  return sum
}

function applyPenalties(choices: Choice[], penalties: Map<number, number>): Choice[] {
  if (penalties.size === 0) return choices
  return choices
    .map(({ token, logProbability }) => ({ token, logProbability: logProbability - (penalties.get(token) ?? 0) }))
    .sort((a, b) => b.logProbability - a.logProbability)
}
