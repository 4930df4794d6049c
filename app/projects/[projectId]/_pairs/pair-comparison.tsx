import { clsx } from 'clsx'
import { Fragment, type ReactElement } from 'react'
import type { Provenance } from '@/inference/generators/generator'
import { type ComparedText, comparePair } from '@/lib/corpora/compare-pair'

/** A stretch of a text that a metric points at, in UTF-16 units. */
export interface Mark {
  start: number
  end: number
  note: string
}

interface PairComparisonProps {
  source: string
  output: string
  lang: string
  provenance?: Provenance | null
  marks?: { source?: Mark[]; output?: Mark[] }
}

/** A source beside its output, with the words that differ and the sentences that moved. Never show it to a rater. */
export function PairComparison({ source, output, lang, provenance, marks }: PairComparisonProps): ReactElement {
  const comparison = output ? comparePair(source, output, lang, provenance) : undefined
  const moved = comparison?.moved ?? 0
  return (
    <div className="grid gap-x-8 gap-y-3 md:grid-cols-2">
      <Side title="Source" text={source} lang={lang} compared={comparison?.source} marks={marks?.source} />
      <Side
        title="Output"
        remark={
          output && !comparison
            ? 'differences not marked: the texts are too long or too unlike'
            : moved > 0
              ? `${moved} ${moved === 1 ? 'sentence' : 'sentences'} moved`
              : ''
        }
        text={output}
        lang={lang}
        compared={comparison?.output}
        marks={marks?.output}
      />
    </div>
  )
}

interface SideProps {
  title: 'Source' | 'Output'
  remark?: string
  text: string
  lang: string
  compared?: ComparedText
  marks?: Mark[]
}

const SHOWN_CHARACTERS = 20_000

function Side({ title, remark, text, lang, compared, marks = [] }: SideProps): ReactElement {
  const { changed = [], sentences = [] } = compared ?? {}
  const length = Math.min(text.length, SHOWN_CHARACTERS)
  const edges = [...changed, ...marks].flatMap(({ start, end }) => [start, end])
  const cuts = [...new Set([0, ...edges, ...sentences.map(({ start }) => start)])]
    .filter((at) => at < length)
    .sort((a, b) => a - b)
  const Changed = title === 'Source' ? 'del' : 'ins'
  return (
    <div className="min-w-0">
      <p className="text-muted mb-1 text-xs font-medium">
        {title}
        {remark && <span className="font-normal"> · {remark}</span>}
      </p>
      {text === '' && <p className="text-muted text-sm italic">Nothing was written.</p>}
      <p lang={lang} dir="auto" className="font-serif leading-relaxed wrap-break-word whitespace-pre-line">
        {cuts.map((start, at) => {
          const covers = (span: { start: number; end: number }) => span.start <= start && start < span.end
          const piece = text.slice(start, cuts[at + 1] ?? length)
          const mark = marks.find(covers)
          const sentence = sentences.find((candidate) => candidate.start === start)
          return (
            <Fragment key={start}>
              {sentence && <SentenceNumber {...sentence} />}
              {mark ? (
                <mark
                  title={mark.note}
                  className="bg-warn-soft text-ink decoration-warn rounded-sm underline decoration-wavy underline-offset-4"
                >
                  {piece}
                </mark>
              ) : changed.some(covers) ? (
                <Changed
                  className={clsx(
                    'rounded-sm box-decoration-clone border-b no-underline',
                    title === 'Source' ? 'bg-bad-soft border-bad/40' : 'bg-good-soft border-good/40',
                  )}
                >
                  {piece}
                </Changed>
              ) : (
                piece
              )}
            </Fragment>
          )
        })}
        {text.length > length && '…'}
      </p>
    </div>
  )
}

function SentenceNumber({ numbers, moved }: ComparedText['sentences'][number]): ReactElement {
  const label = numbers.join('+') || 'new'
  return (
    <span
      title={numbers.length === 0 ? 'Not in the source' : `Source sentence ${label}${moved ? ', moved' : ''}`}
      className={clsx(
        'mr-1 rounded-full px-1.5 py-0.5 align-[0.1em] font-sans text-[0.7rem] font-semibold select-none',
        moved ? 'bg-accent text-on-accent' : 'bg-sunken text-muted',
      )}
    >
      {label}
    </span>
  )
}
