import { diffArrays } from 'diff'
import { useMemo, type ReactElement, type ReactNode } from 'react'

interface ShownTextProps {
  heading: string
  text: string
  lang: string
  emptyText: string
  /** Marks the words that this text has and that one lacks. */
  against?: string | null
}

const pieces = (text: string): string[] => text.match(/[\p{L}\p{M}\p{N}]+|\s+|./gsu) ?? []

function marked(text: string, against: string): ReactNode {
  const changes = diffArrays(pieces(against), pieces(text), { maxEditLength: 4000 })
  if (!changes) return text
  return changes.map(({ added, removed, value }, index) => {
    if (!added) return removed ? null : value.join('')
    return (
      <mark key={index} className="bg-warn-soft text-ink rounded-sm">
        {value.join('')}
      </mark>
    )
  })
}

export function ShownText({ heading, text, lang, emptyText, against }: ShownTextProps): ReactElement {
  // Comparing long texts takes a while, and every key that the rater presses renders them again.
  const shown = useMemo(() => (against ? marked(text, against) : text), [text, against])
  return (
    <>
      <h2 className="text-muted mb-1.5 text-xs font-semibold tracking-wider uppercase">{heading}</h2>
      {text === '' ? (
        <p className="text-muted italic">{emptyText}</p>
      ) : (
        // A browser's translation would have the rater judge another text.
        <p
          lang={lang}
          dir="auto"
          translate="no"
          className="max-w-[65ch] font-serif text-[1.0625rem] leading-relaxed wrap-break-word whitespace-pre-wrap sm:text-lg sm:leading-relaxed"
        >
          {shown}
        </p>
      )}
    </>
  )
}
