import type { Continuations } from '../../models/chat-model'
import { type Network, type Token, TokenReader } from './token-reader'

/** Every token of a tree is scored against all others before the mask applies, so trees are kept small. */
const TOKENS_PER_TREE = 512

/** Sequences that begin alike share their first tokens. */
class Tree {
  readonly tokens: Token[] = []
  private readonly slots = new Map<string, number>()

  /** Gives, for each token of the ending, the token before it and its place among that one's targets. */
  add(context: number[], ending: number[]): { before: Token; target: number }[] {
    let slot = context.reduce((parent, id) => this.child(parent, id), -1)
    return ending.map((id, at) => {
      const before = this.tokens[slot]
      const targets = (before.targets ??= [])
      if (!targets.includes(id)) targets.push(id)
      if (at < ending.length - 1) slot = this.child(slot, id)
      return { before, target: targets.indexOf(id) }
    })
  }

  private child(parent: number, id: number): number {
    const key = `${parent} ${id}`
    if (!this.slots.has(key)) this.slots.set(key, this.tokens.push({ id, parent }) - 1)
    return this.slots.get(key)!
  }
}

/** The log-probability of each ending. What contexts have in common, such as a source with many outputs, is read once. */
export async function scoreEndings(network: Network, items: Continuations[]): Promise<number[][]> {
  const keys = items.map(({ context }) => context.join())
  const waiting = [...items.keys()].sort((a, b) => (keys[a] < keys[b] ? -1 : Number(keys[a] > keys[b])))
  const results = new Array<number[]>(items.length)
  while (waiting.length > 0) {
    const tree = new Tree()
    const added = new Map<number, ReturnType<Tree['add']>[]>()
    while (waiting.length > 0 && tree.tokens.length < TOKENS_PER_TREE) {
      const item = waiting.pop()!
      const { context, endings } = items[item]
      added.set(
        item,
        endings.map((ending) => tree.add(context, ending)),
      )
    }
    const reader = new TokenReader(network, { sources: 1, slots: tree.tokens.length })
    const predictions = await reader.read([tree.tokens]).finally(() => reader.release())
    const after = new Map(tree.tokens.filter(({ targets }) => targets).map((token, at) => [token, predictions[at]]))
    for (const [item, endings] of added) {
      results[item] = endings.map((steps) =>
        steps.reduce((sum, { before, target }) => sum + after.get(before)!.ofTargets[target], 0),
      )
    }
  }
  return results
}
