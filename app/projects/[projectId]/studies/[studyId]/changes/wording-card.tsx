import type { ReactElement, ReactNode } from 'react'
import { Badge } from '@/app/_ui/badge'
import { Card } from '@/app/_ui/card'
import type { WordingChange } from '@/lib/studies/compare-wording'

/** Shared text is folded only where that hides at least this many characters. */
const LEAST_FOLDED = 200

/** Keeps the lines that touch a change in view, and folds those between them. */
function Shared({ text, first, last }: { text: string; first: boolean; last: boolean }): ReactNode {
  const from = first ? 0 : text.indexOf('\n') + 1
  const to = last ? text.length : text.lastIndexOf('\n') + 1
  if ((!first && from === 0) || to - from < LEAST_FOLDED) return text
  const lines = text
    .slice(from, to)
    .split('\n')
    .filter((line) => line.trim() !== '').length
  return (
    <>
      {text.slice(0, from)}
      <details className="my-1">
        <summary className="text-muted text-xs">
          {lines} unchanged {lines === 1 ? 'line' : 'lines'}
        </summary>
        {text.slice(from, to)}
      </details>
      {text.slice(to)}
    </>
  )
}

// Screen readers pass over <del> and <ins> in silence, so each says what it is.
function Pieces({ pieces }: Pick<WordingChange, 'pieces'>): ReactNode {
  return pieces.map(({ text, change }, at) =>
    change === 'same' ? (
      <Shared key={at} text={text} first={at === 0} last={at === pieces.length - 1} />
    ) : change === 'removed' ? (
      <del key={at} className="bg-bad-soft decoration-bad rounded-sm">
        <span className="sr-only select-none">Removed: </span>
        {text}
      </del>
    ) : (
      <ins key={at} className="bg-good-soft decoration-good rounded-sm underline-offset-3">
        <span className="sr-only select-none">Added: </span>
        {text}
      </ins>
    ),
  )
}

export function WordingCard({ wording, earlier }: { wording: WordingChange[]; earlier: string }): ReactElement {
  return (
    <Card
      flush
      title="What changed in the wording"
      description={
        wording.length > 0
          ? `What raters read in “${earlier}” and no longer do is struck through. What is new is underlined.`
          : `Nothing. Raters read the same guidelines, questions and labels as in “${earlier}”.`
      }
    >
      {wording.map(({ part, change, pieces }, at) => (
        <div key={at} className="grid gap-x-6 gap-y-1 border-t px-5 py-4 text-sm md:grid-cols-[12rem_1fr]">
          <h3 className="font-medium wrap-break-word">
            {part} {change !== 'changed' && <Badge tone={change === 'added' ? 'good' : 'bad'}>{change}</Badge>}
          </h3>
          <div dir="auto" className="relative max-w-prose min-w-0 leading-6 wrap-break-word whitespace-pre-wrap">
            <Pieces pieces={pieces} />
          </div>
        </div>
      ))}
    </Card>
  )
}
