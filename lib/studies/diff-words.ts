import { diffArrays } from 'diff'
import { z } from 'zod'

export const pieceSchema = z.object({ text: z.string(), change: z.enum(['same', 'removed', 'added']) })
export type Piece = z.output<typeof pieceSchema>

/** The time of a diff grows with the square of its edits. A text with more counts as rewritten. */
const MOST_EDITS = 400
/** A passage that keeps less of its characters is easier to read as a whole, old and new. */
const LEAST_KEPT = 0.3

/** Words, runs of space and single marks. In scripts without spaces, each character is a word. */
const TOKEN = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]\p{M}*|[\p{L}\p{M}\p{N}]+|\s+|./gsu

interface Stretch {
  same: string
  removed: string
  added: string
}

/** Each stretch is what two texts share, followed by what one has in place of the other. */
function stretchesOf(before: string[], after: string[]): Stretch[] {
  const changes = diffArrays(before, after, { maxEditLength: MOST_EDITS })
  if (!changes) return [{ same: '', removed: before.join(''), added: after.join('') }]
  const stretches: Stretch[] = [{ same: '', removed: '', added: '' }]
  for (const [at, { value, added, removed }] of changes.entries()) {
    const [text, last] = [value.join(''), stretches[stretches.length - 1]]
    if (added) last.added += text
    else if (removed) last.removed += text
    else if (text === ' ' && at > 0 && at < changes.length - 1) {
      // Two changed words in a row read better as one changed phrase.
      last.removed += text
      last.added += text
    } else stretches.push({ same: text, removed: '', added: '' })
  }
  return stretches
}

function withinLines(removed: string, added: string): Stretch[] {
  const stretches = stretchesOf(removed.match(TOKEN) ?? [], added.match(TOKEN) ?? [])
  const kept = stretches.reduce((sum, { same }) => sum + same.length, 0)
  return kept < LEAST_KEPT * Math.min(removed.length, added.length) ? [{ same: '', removed, added }] : stretches
}

/** Two texts as one. Without its `added` pieces it is the first, and without its `removed` ones the second. */
export function diffWords(before: string, after: string): Piece[] {
  const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? []
  const pieces: Piece[] = []
  for (const { same, removed, added } of stretchesOf(linesOf(before), linesOf(after))) {
    for (const stretch of [{ same, removed: '', added: '' }, ...withinLines(removed, added)]) {
      for (const change of pieceSchema.shape.change.options) {
        const last = pieces.at(-1)
        if (last?.change === change) last.text += stretch[change]
        else if (stretch[change] !== '') pieces.push({ text: stretch[change], change })
      }
    }
  }
  return pieces
}
