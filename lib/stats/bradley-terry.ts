import { ROUNDING, type Interval } from './estimate'
import { studentQuantile, studentTwoSided } from './student'

/** One judgement between two systems, which are numbered from 0. */
export interface Game {
  source: number
  a: number
  b: number
  /** 1 if `a` won, 0 if `b` did, and a half for a tie. */
  outcome: number
  weight: number
}

export interface Contrast {
  value: number
  /** Null, as is `p`, where a system has fewer than two sources. */
  ci: Interval | null
  p: number | null
}

export interface BradleyTerry {
  /** On the natural-log scale, with mean 0. */
  strengths: Float64Array
  /** A system's strength with its interval, or with `other`, the difference between two strengths. */
  contrast(system: number, other?: number): Contrast
}

/** Why no strengths are the most likely: `apart` never met the rest, or `unbeaten` never lost to or tied with it. */
export type NoStrengths = { apart: number[] } | { unbeaten: number[] }

interface Edge {
  a: number
  b: number
  games: number
  winsOfA: number
}

const MOST_STEPS = 200

/**
 * The maximum-likelihood strengths of Bradley and Terry (1952), under which a beats b with the chance
 * 1 / (1 + exp(b - a)). Games must come source by source.
 *
 * Intervals use the sandwich variance over sources, and not a bootstrap: a resample in which some system never loses
 * has no strengths, and leaving such resamples out would cut off one side of every interval.
 */
export function bradleyTerry(systems: number, games: Game[]): BradleyTerry | NoStrengths {
  const edges = edgesOf(systems, games)
  const obstacle = obstacleIn(systems, edges)
  if (obstacle) return obstacle

  const strengths = new Float64Array(systems)
  const chance = ({ a, b }: Pick<Edge, 'a' | 'b'>) => 1 / (1 + Math.exp(strengths[b] - strengths[a]))
  const information = () => edges.map((edge) => edge.games * chance(edge) * (1 - chance(edge)))
  for (let step = 0, longest = Infinity; step < MOST_STEPS && longest > 1e-11; step++) {
    const surplus = new Float64Array(systems)
    for (const edge of edges) {
      const unexpected = edge.winsOfA - edge.games * chance(edge)
      surplus[edge.a] += unexpected
      surplus[edge.b] -= unexpected
    }
    // Newton's method, with steps so short that it cannot overshoot: the curvature changes little within one.
    const move = solve(edges, information(), surplus)
    longest = edges.reduce((most, { a, b }) => Math.max(most, Math.abs(move[a] - move[b])), 0)
    move.forEach((distance, system) => (strengths[system] += distance / Math.max(1, longest)))
  }

  const sources = games.length > 0 ? games[games.length - 1].source + 1 : 0
  const sourcesOf = new Int32Array(systems)
  const latest = new Int32Array(systems).fill(-1)
  for (const { source, a, b } of games) {
    for (const system of [a, b]) {
      sourcesOf[system] += Number(latest[system] !== source)
      latest[system] = source
    }
  }
  const curvature = information()
  const residuals = Float64Array.from(games, (game) => game.weight * (game.outcome - chance(game)))
  const known = new Map<number, Float64Array>()

  /** Per source, how far it moves a system's strength. */
  function influenceOn(system: number): Float64Array {
    if (known.has(system)) return known.get(system)!
    const response = solve(
      edges,
      curvature,
      strengths.map((_, other) => Number(other === system) - 1 / systems),
    )
    const influence = new Float64Array(sources)
    games.forEach(({ source, a, b }, at) => (influence[source] += residuals[at] * (response[a] - response[b])))
    known.set(system, influence)
    return influence
  }

  return {
    strengths,
    contrast(system, other) {
      const value = strengths[system] - (other === undefined ? 0 : strengths[other])
      const n = Math.min(sourcesOf[system], sourcesOf[other ?? system])
      if (n < 2) return { value, ci: null, p: null }
      const less = other === undefined ? undefined : influenceOn(other)
      const squares = influenceOn(system).reduce((sum, each, source) => sum + (each - (less?.[source] ?? 0)) ** 2, 0)
      const error = Math.sqrt((squares * n) / (n - 1))
      // Sources that are all alike tell nothing of the spread.
      if (error < 1e-9) return { value, ci: null, p: null }
      const reach = studentQuantile(0.975, n - 1) * error
      return { value, ci: [value - reach, value + reach], p: studentTwoSided(value / error, n - 1) }
    },
  }
}

function edgesOf(systems: number, games: Game[]): Edge[] {
  const edges = new Map<number, Edge>()
  for (const game of games) {
    const [a, b] = [Math.min(game.a, game.b), Math.max(game.a, game.b)]
    const edge = edges.get(a * systems + b) ?? { a, b, games: 0, winsOfA: 0 }
    edge.games += game.weight
    edge.winsOfA += game.weight * (a === game.a ? game.outcome : 1 - game.outcome)
    edges.set(a * systems + b, edge)
  }
  return [...edges.values()]
}

/** Strengths exist exactly if a chain of wins or ties leads from every system to every other (Ford 1957). */
function obstacleIn(systems: number, edges: Edge[]): NoStrengths | undefined {
  const all = Array.from({ length: systems }, (_, system) => system)
  const [beat, lostTo] = [all.map((): number[] => []), all.map((): number[] => [])]
  const link = (winner: number, loser: number) => (beat[winner].push(loser), lostTo[loser].push(winner))
  for (const { a, b, games, winsOfA } of edges) {
    if (winsOfA > ROUNDING * games) link(a, b)
    if (games - winsOfA > ROUNDING * games) link(b, a)
  }
  const reachable = (from: number, ...ways: number[][][]) => {
    const found = new Set([from])
    for (const system of found) for (const way of ways) for (const next of way[system]) found.add(next)
    return found
  }
  const joined = reachable(0, beat, lostTo)
  if (joined.size < systems) return { apart: all.filter((system) => joined.has(system) === joined.size <= systems / 2) }
  if (reachable(0, beat).size === systems && reachable(0, lostTo).size === systems) return undefined
  // Whoever beat a member of the smallest such group is in it, so nobody outside did.
  const groups = all.map((system) => reachable(system, lostTo))
  const smallest = groups.reduce((best, group) => (group.size < best.size ? group : best))
  return { unbeaten: all.filter((system) => smallest.has(system)) }
}

/**
 * Solves H x = target by conjugate gradients, where H is the information matrix that the edges give. It is never
 * written out, since a thousand systems may have met only a few others each. Both `target` and x sum to 0.
 */
function solve(edges: Edge[], information: number[], target: Float64Array): Float64Array {
  const dot = (u: Float64Array, v: Float64Array) => u.reduce((sum, each, at) => sum + each * v[at], 0)
  const offset = target.reduce((sum, each) => sum + each, 0) / target.length
  const rest = target.map((each) => each - offset)
  const [x, direction] = [new Float64Array(target.length), rest.slice()]
  let size = dot(rest, rest)
  const enough = 1e-24 * size
  for (let step = 0; step < 10 * target.length && size > enough; step++) {
    const image = new Float64Array(target.length)
    edges.forEach(({ a, b }, at) => {
      const flow = information[at] * (direction[a] - direction[b])
      image[a] += flow
      image[b] -= flow
    })
    const bend = dot(direction, image)
    if (!(bend > 0)) break
    for (let at = 0; at < x.length; at++) {
      x[at] += (size / bend) * direction[at]
      rest[at] -= (size / bend) * image[at]
    }
    const before = size
    size = dot(rest, rest)
    direction.forEach((each, at) => (direction[at] = rest[at] + (size / before) * each))
  }
  return x
}
