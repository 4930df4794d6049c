export interface OrderProblem {
  /** [i][j]: what it is worth to put sentence j straight after sentence i. */
  links: number[][]
  /** What it is worth to open with each sentence. */
  openings: number[]
  /** How many sentences must move at least: from 1 to one less than there are. */
  moves: number
}

/** The fewest sentences that must be taken out and put back to turn the original order into this one. */
export function countMoves(order: number[]): number {
  // Those that stay are a longest increasing subsequence. ends[k] is the least end of one of length k + 1.
  const ends: number[] = []
  for (const sentence of order) {
    let length = ends.length
    while (length > 0 && ends[length - 1] > sentence) length--
    ends[length] = sentence
  }
  return order.length - ends.length
}

export function orderWorth(order: number[], { links, openings }: OrderProblem): number {
  let worth = openings[order[0]]
  for (let at = 1; at < order.length; at++) worth += links[order[at - 1]][order[at]]
  return worth
}

const TRIES_PER_SENTENCE = 1000
const FIRST_TEMPERATURE = 1
const LAST_TEMPERATURE = 0.02

/**
 * A permutation of high worth that moves enough sentences. This is a travelling salesman's problem, so it is
 * annealed: each try exchanges two neighbouring runs of sentences, which keeps the links inside both.
 */
export function findOrder(problem: OrderProblem, random: () => number): number[] {
  const size = problem.openings.length
  const tries = TRIES_PER_SENTENCE * size
  // Reversal moves as many sentences as can be moved, so it is always allowed.
  const reversed = [...problem.openings.keys()].reverse()
  let current = { order: reversed, worth: orderWorth(reversed, problem) }
  let best = current
  for (let attempt = 0; attempt < tries; attempt++) {
    const [from, middle, to] = [0, 1, 2].map(() => Math.floor(random() * (size + 1))).sort((a, b) => a - b)
    const old = current.order
    const order = old.slice(0, from).concat(old.slice(middle, to), old.slice(from, middle), old.slice(to))
    const worth = orderWorth(order, problem)
    const temperature = FIRST_TEMPERATURE * (LAST_TEMPERATURE / FIRST_TEMPERATURE) ** (attempt / tries)
    if (random() > Math.exp((worth - current.worth) / temperature) || countMoves(order) < problem.moves) continue
    current = { order, worth }
    if (worth > best.worth) best = current
  }
  return best.order
}
