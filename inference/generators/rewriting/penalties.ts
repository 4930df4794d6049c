import type { Penalty } from '../../decoding/decode'

/** Maps each run of `size - 1` tokens to the tokens that follow it, where `counts` allows their position. */
function followers(tokens: number[], size: number, counts: (at: number) => boolean): Map<string, Set<number>> {
  const found = new Map<string, Set<number>>()
  for (let at = size - 1; at < tokens.length; at++) {
    const before = tokens.slice(at - size + 1, at).join()
    if (counts(at)) found.set(before, (found.get(before) ?? new Set()).add(tokens[at]))
  }
  return found
}

/**
 * Lowers each token that would complete one of the source's n-grams. Only the first token of a word in small letters
 * is lowered, so that names, numbers and spelling survive. So does quoted speech, unless `quotes` is set.
 */
export function sourceNgramPenalty(
  source: number[],
  spell: (token: number) => string,
  size: number,
  amount: number,
  { quotes = false } = {},
) {
  let quoted = false
  const replaceable = source.map(spell).map((piece) => {
    if (/["“”„«»]/.test(piece)) quoted = !quoted
    return (quotes || !quoted) && /^ \p{Ll}/u.test(piece)
  })
  const next = followers(source, size, (at) => replaceable[at])
  const penalty: Penalty = (tokens) => {
    const lowered = next.get(tokens.slice(Math.max(0, tokens.length - size + 1)).join()) ?? []
    return new Map([...lowered].map((token) => [token, amount]))
  }
  return penalty
}

/** Raises each token that follows the last one in the source too, if it is among the few that are looked at. */
export function sourceBonus(source: number[], amount: number): Penalty {
  const next = followers(source, 2, () => true)
  return (tokens) => new Map([...(next.get(tokens.slice(-1).join()) ?? [])].map((token) => [token, -amount]))
}

/** Forbids saying a run of `size` tokens twice, unless the source does so too. Long outputs fall into loops without it. */
export function repetitionPenalty(source: number[], size: number): Penalty {
  const runsOf = (tokens: number[]) => tokens.slice(size - 1).map((_, at) => tokens.slice(at, at + size).join())
  const allowed = new Set(runsOf(source).filter((run, at, runs) => runs.indexOf(run) < at))
  return (tokens) => {
    const tail = tokens.slice(1 - size)
    const forbidden = new Map<number, number>()
    for (let at = 0; at + size <= tokens.length; at++) {
      if (!tail.every((token, offset) => token === tokens[at + offset])) continue
      const next = tokens[at + size - 1]
      if (!allowed.has([...tail, next].join())) forbidden.set(next, Infinity)
    }
    return forbidden
  }
}
