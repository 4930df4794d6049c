/** How many n-grams a sequence has. */
export const ngramTotal = (length: number, order: number): number => Math.max(0, length - order + 1)

const ABSENT = -1
/** A slot of the hash table holds an n-gram's prefix, its last token, and how many of it are still unmatched. */
const SLOT = 3
// Allocating a typed array costs more than counting a sentence, so all but huge texts share this one.
const reusable = new Int32Array(1 << 16)

/**
 * For each order from 1 up, how many n-grams two sequences share, each counted at most as often as the source has it.
 *
 * No n-gram is ever built. One is named by its slot in a hash table, and keyed by the name of its first n - 1 tokens and
 * by its last token. An n-gram of the output whose prefix the source lacks is not looked up at all.
 */
export function ngramMatches(source: number[], output: number[], maxOrder: number): number[] {
  const bits = 32 - Math.clz32(2 * source.length + 1)
  const size = SLOT << bits
  const table = size <= reusable.length ? reusable : new Int32Array(size)
  const sourceNames = source.map(() => 0)
  const outputNames = output.map(() => 0)

  const slotOf = (prefix: number, token: number) => {
    let slot = SLOT * (Math.imul(Math.imul(prefix, 0x85ebca6b) + token, 0x9e3779b1) >>> (32 - bits))
    while (table[slot] !== ABSENT && (table[slot] !== prefix || table[slot + 1] !== token)) {
      slot = slot + SLOT === size ? 0 : slot + SLOT
    }
    return slot
  }

  const matches: number[] = []
  for (let last = 0; last < maxOrder; last++) {
    table.fill(ABSENT, 0, size)
    for (let start = 0; start + last < source.length; start++) {
      const slot = slotOf(sourceNames[start], source[start + last])
      table[slot + 2] = table[slot] === ABSENT ? 1 : table[slot + 2] + 1
      table[slot] = sourceNames[start]
      table[slot + 1] = source[start + last]
      sourceNames[start] = slot
    }
    let shared = 0
    for (let start = 0; start + last < output.length; start++) {
      if (outputNames[start] === ABSENT) continue
      const slot = slotOf(outputNames[start], output[start + last])
      outputNames[start] = table[slot] === ABSENT ? ABSENT : slot
      if (table[slot] !== ABSENT && table[slot + 2]-- > 0) shared++
    }
    matches.push(shared)
  }
  return matches
}
