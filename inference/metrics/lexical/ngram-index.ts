/** The distinct n-grams of some texts, numbered from 0, so that other texts can be counted against them. */
export interface NgramIndex {
  /** For each n-gram, its length less one. */
  levels: number[]
  /** How often a text has each n-gram. Those that the index lacks are passed over. */
  countIn(tokens: number[]): number[]
}

const NONE = -1

/**
 * No n-gram is ever built: one is the number of its first n - 1 tokens and its last token, found in a hash table.
 * `ngramMatches` is quicker for two texts. This pays where one text meets many, or where counts of several are needed.
 */
export function indexNgrams(texts: number[][], maxOrder: number): NgramIndex {
  const most = maxOrder * texts.reduce((sum, tokens) => sum + tokens.length, 0)
  const bits = 32 - Math.clz32(2 * most + 1)
  const slots = new Int32Array(1 << bits).fill(NONE)
  const [prefixes, lastTokens, levels]: number[][] = [[], [], []]

  function slotOf(prefix: number, token: number): number {
    let slot = Math.imul(Math.imul(prefix, 0x85ebca6b) + token, 0x9e3779b1) >>> (32 - bits)
    for (let id = slots[slot]; id !== NONE && (prefixes[id] !== prefix || lastTokens[id] !== token); id = slots[slot]) {
      slot = (slot + 1) & (slots.length - 1)
    }
    return slot
  }

  for (const tokens of texts) {
    for (let start = 0; start < tokens.length; start++) {
      for (let level = 0, id = NONE; level < maxOrder && start + level < tokens.length; level++) {
        const slot = slotOf(id, tokens[start + level])
        if (slots[slot] === NONE) {
          slots[slot] = levels.push(level) - 1
          prefixes.push(id)
          lastTokens.push(tokens[start + level])
        }
        id = slots[slot]
      }
    }
  }

  function countIn(tokens: number[]): number[] {
    const counts = new Array<number>(levels.length).fill(0)
    for (let start = 0; start < tokens.length; start++) {
      const end = Math.min(tokens.length, start + maxOrder)
      for (let at = start, id = NONE; at < end; at++) {
        id = slots[slotOf(id, tokens[at])]
        if (id === NONE) break
        counts[id]++
      }
    }
    return counts
  }
  return { levels, countIn }
}

/** For each order from 1 up, the n-grams that two counts share, each as often as the lower count has it. */
export function sharedByOrder({ levels }: NgramIndex, first: number[], second: number[], maxOrder: number): number[] {
  const shared = new Array<number>(maxOrder).fill(0)
  for (let id = 0; id < levels.length; id++) shared[levels[id]] += Math.min(first[id], second[id])
  return shared
}
