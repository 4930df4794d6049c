import type { ReactElement } from 'react'
import type { RatedSpan } from '@/lib/ratings/evaluation'
import { raterName, type AnyView } from '../view'

export interface RaterMark extends RatedSpan {
  rater: string
}

const SHOWN_CHARACTERS = 20_000
const MOST_MARKS_LISTED = 30

const describe = ({ severity, category }: RatedSpan) => [severity, category].filter(Boolean).join(', ') || 'error'

interface MarkedPairProps {
  view: AnyView
  source?: string
  output?: string
  marks: RaterMark[]
  /** How many raters marked errors in the text, or found none. */
  raters: number
}

/** A source and its output with all raters' marks laid over them, and the marks as a list. */
export function MarkedPair({ view, source, output, marks, raters }: MarkedPairProps): ReactElement {
  const { lang } = view.report.about
  // Marks count code points, which is what spreading a string gives.
  const characters = { source: [...(source ?? '')], output: [...(output ?? '')] }
  return (
    <>
      <div className="grid gap-x-8 gap-y-3 md:grid-cols-2">
        {(['source', 'output'] as const).map(
          (side) =>
            characters[side].length > 0 && (
              <div key={side} className="min-w-0">
                <p className="text-muted mb-1 text-xs font-medium capitalize">{side}</p>
                <p lang={lang} dir="auto" className="font-serif leading-relaxed wrap-break-word whitespace-pre-line">
                  <Overlay
                    view={view}
                    characters={characters[side]}
                    marks={marks.filter((mark) => mark.side === side)}
                    raters={raters}
                  />
                </p>
              </div>
            ),
        )}
      </div>
      <ul className="space-y-0.5 text-sm empty:hidden">
        {marks.slice(0, MOST_MARKS_LISTED).map((mark, at) => {
          const words = characters[mark.side].slice(mark.start, Math.min(mark.end, mark.start + 80)).join('')
          return (
            <li key={at} className="wrap-anywhere">
              {words.trim() && (
                <>
                  <bdi lang={lang} className="font-serif">
                    “{words}
                    {mark.end - mark.start > 80 && '…'}”
                  </bdi>{' '}
                </>
              )}
              <span className="text-muted text-xs">
                {mark.side === 'source' && 'in the source · '}
                {describe(mark)} · weight {mark.weight} · {raterName(view, mark.rater)}
              </span>
            </li>
          )
        })}
        {marks.length > MOST_MARKS_LISTED && (
          <li className="text-muted text-xs">and {marks.length - MOST_MARKS_LISTED} more marks</li>
        )}
      </ul>
    </>
  )
}

function Overlay(props: { view: AnyView; characters: string[]; marks: RaterMark[]; raters: number }): ReactElement {
  const { view, characters, marks, raters } = props
  const length = Math.min(characters.length, SHOWN_CHARACTERS)
  const cuts = [...new Set([0, ...marks.flatMap(({ start, end }) => [start, end])])]
    .filter((at) => at < length)
    .sort((a, b) => a - b)
  return (
    <>
      {cuts.map((start, at) => {
        const piece = characters.slice(start, cuts[at + 1] ?? length).join('')
        const covering = marks.filter((mark) => mark.start <= start && start < mark.end)
        if (covering.length === 0) return piece
        // The more raters marked a stretch, the deeper its tint.
        const share = new Set(covering.map(({ rater }) => rater)).size / raters
        return (
          <mark
            key={start}
            title={covering.map((mark) => `${raterName(view, mark.rater)}: ${describe(mark)}`).join('\n')}
            className="text-ink decoration-bad underline decoration-1 underline-offset-4"
            style={{ background: `color-mix(in srgb, var(--bad) ${Math.round(6 + 22 * share)}%, var(--surface))` }}
          >
            {piece}
          </mark>
        )
      })}
      {characters.length > length && '…'}
    </>
  )
}
