import { clsx } from 'clsx'
import { diffArrays } from 'diff'
import { useMemo, type ReactElement, type ReactNode } from 'react'

interface ShownTextProps {
  heading: string
  text: string
  lang: string
  emptyText: string
  /** Marks the words that this text has and that one lacks. */
  against?: string | null
  /** Stands beside the text in place of the heading, to keep a list of outputs short. */
  letter?: string
  /** The letter lights up once the rater has given this text a place. */
  picked?: boolean
  /** The text in another form, such as one that can be marked. */
  children?: ReactNode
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

export function ShownText({
  heading,
  text,
  lang,
  emptyText,
  against,
  letter,
  picked,
  children,
}: ShownTextProps): ReactElement {
  // Comparing long texts takes a while, and every key that the rater presses renders them again.
  const shown = useMemo(() => (against ? marked(text, against) : text), [text, against])
  return (
    <div className={clsx(letter && 'flex gap-3')}>
      {letter ? (
        <h2
          aria-label={heading}
          className={clsx(
            'grid size-7 shrink-0 place-items-center rounded-md text-sm font-semibold',
            picked ? 'bg-accent text-on-accent' : 'bg-sunken',
          )}
        >
          {letter}
        </h2>
      ) : (
        <h2 className="text-muted mb-1.5 text-xs font-semibold tracking-wider uppercase rtl:tracking-normal">
          {heading}
        </h2>
      )}
      {text === '' ? (
        <p className="text-muted italic">{emptyText}</p>
      ) : (
        // A browser's translation would have the rater judge another text.
        <p
          lang={lang}
          dir="auto"
          translate="no"
          className="max-w-[65ch] min-w-0 grow font-serif text-[1.0625rem] leading-relaxed wrap-break-word whitespace-pre-wrap sm:text-lg sm:leading-relaxed"
        >
          {children ?? shown}
        </p>
      )}
    </div>
  )
}
