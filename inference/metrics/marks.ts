/** A stretch of a pair that a metric found fault with, in UTF-16 units of the text in NFC. */
export type Mark = {
  side: 'source' | 'output'
  start: number
  end: number
  text: string
  /** Such as `number`, `name` or `spelling`. */
  kind: string
  message?: string
}

/** The `detail` of a finding that points into the texts. */
export type Marked = { marks: Mark[] }

/** All marks among a pair's details, whichever metrics made them. */
export const marksIn = (details: Record<string, unknown>): Mark[] =>
  Object.values(details).flatMap((detail) => (detail as Partial<Marked> | null)?.marks ?? [])

/** The same by side, each with a few words for a tooltip. */
export function marksOf(details: Record<string, unknown>) {
  const on = (side: Mark['side']) =>
    marksIn(details)
      .filter((mark) => mark.side === side)
      .map(({ start, end, kind, message }) => ({ start, end, note: message ?? `The other text lacks this ${kind}.` }))
  return { source: on('source'), output: on('output') }
}
