/** A part of a text, in code points as marks are stored. JavaScript's own indexes count an emoji twice. */
export interface Stretch {
  start: number
  end: number
}

/** A word, a punctuation mark or an emoji, or else the space between them, which cannot be marked by itself. */
export interface Piece extends Stretch {
  text: string
  blank: boolean
}

/** Cuts a text where words end. That works in scripts without spaces too, and never parts a letter from its accents. */
export function piecesOf(text: string): Piece[] {
  let end = 0
  return Array.from(new Intl.Segmenter(undefined, { granularity: 'word' }).segment(text), ({ segment }) => {
    const start = end
    end += [...segment].length
    return { start, end, text: segment, blank: /^[\s\p{Cf}]+$/u.test(segment) }
  })
}

export const overlap = (a: Stretch, b: Stretch): boolean => a.start < b.end && b.start < a.end

export const textOf = (text: string, { start, end }: Stretch): string => [...text].slice(start, end).join('')
