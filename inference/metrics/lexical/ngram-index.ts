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
  /** For each n-gram: itself without its last token, that token, itself without its first token, and its level. */
  const [prefixes, lastTokens, suffixes, levels]: number[][] = [[], [], [], []]
  const [shift, mask] = [32 - bits, (1 << bits) - 1]

  function slotOf(prefix: number, token: number): number {
    let slot = Math.imul(Math.imul(prefix, 0x85ebca6b) + token, 0x9e3779b1) >>> shift
    for (let id = slots[slot]; id !== NONE && (prefixes[id] !== prefix || lastTokens[id] !== token); id = slots[slot]) {
      slot = (slot + 1) & mask
    }
    return slot
  }

  for (const tokens of texts) {
    /** The n-grams that end at the token before, by level. */
    const ending = new Array<number>(maxOrder).fill(NONE)
    for (let at = 0; at < tokens.length; at++) {
      for (let level = 0, prefix = NONE; level < maxOrder && level <= at; level++) {
        const slot = slotOf(prefix, tokens[at])
        if (slots[slot] === NONE) {
          slots[slot] = levels.push(level) - 1
          prefixes.push(prefix)
          lastTokens.push(tokens[at])
          suffixes.push(level === 0 ? NONE : ending[level - 1])
        }
        prefix = ending[level]
        ending[level] = slots[slot]
      }
    }
  }

  /** Finds only the longest n-gram that ends at each token, as Aho and Corasick do. The shorter ones are its suffixes. */
  function countIn(tokens: number[]): number[] {
    const counts = new Array<number>(levels.length).fill(0)
    for (let at = 0, longest = NONE; at < tokens.length; at++) {
      let prefix = longest !== NONE && levels[longest] === maxOrder - 1 ? suffixes[longest] : longest
      while ((longest = slots[slotOf(prefix, tokens[at])]) === NONE && prefix !== NONE) prefix = suffixes[prefix]
      if (longest !== NONE) counts[longest]++
    }
    // A suffix was numbered before the n-grams that end in it.
    for (let id = counts.length - 1; id >= 0; id--) if (suffixes[id] !== NONE) counts[suffixes[id]] += counts[id]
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
