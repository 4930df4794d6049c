const UNKNOWN_PENALTY = 10

/**
 * Gives the function that cuts a word into its most probable pieces. A character that no piece covers stays a piece
 * of its own. `ids` must hold every piece.
 */
export function unigramSegmenter(pieces: [text: string, score: number][], ids: Map<string, number>) {
  const scores = Float64Array.from(pieces, ([, score]) => score)
  const unknownScore = scores.reduce((lowest, score) => Math.min(lowest, score), 0) - UNKNOWN_PENALTY
  const longest = pieces.reduce((length, [text]) => Math.max(length, text.length), 2)

  return (word: string): string[] => {
    const best = new Float64Array(word.length + 1).fill(-Infinity, 1)
    const cameFrom = new Int32Array(word.length + 1)
    for (let start = 0, width = 1; start < word.length; start += width) {
      width = word.codePointAt(start)! > 0xffff ? 2 : 1
      for (let end = start + width; end <= Math.min(word.length, start + longest); end++) {
        const known: number | undefined = scores[ids.get(word.slice(start, end)) ?? -1]
        const score = best[start] + (known ?? (end === start + width ? unknownScore : -Infinity))
        if (score > best[end]) {
          best[end] = score
          cameFrom[end] = start
        }
      }
    }
    const found: string[] = []
    for (let end = word.length; end > 0; end = cameFrom[end]) found.push(word.slice(cameFrom[end], end))
    return found.reverse()
  }
}
