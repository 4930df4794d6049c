import { clsx } from 'clsx'
import type { ReactElement, ReactNode } from 'react'
import type { Provenance } from '@/inference/generators/generator'
import { CoherenceGraphView } from './coherence-graph'
import { markNewWords } from './mark-new-words'

function Numbered({
  label,
  warn,
  lang,
  children,
}: {
  label: string
  warn?: boolean
  lang: string
  children: ReactNode
}) {
  return (
    <li className="flex items-baseline gap-2.5">
      <span
        className={clsx(
          'min-w-6 shrink-0 rounded-full px-1.5 py-0.5 text-center text-xs font-semibold tabular-nums',
          warn ? 'bg-warn-soft text-warn' : 'bg-sunken text-muted',
        )}
      >
        {label}
      </span>
      <span lang={lang} dir="auto" className="min-w-0 font-serif leading-relaxed wrap-break-word">
        {children}
      </span>
    </li>
  )
}

const heading = 'text-muted mb-2 text-xs font-medium'

/** Which source sentence each output sentence came from, as in Table 5 of the first paper. Never shown to raters. */
export function ProvenanceView({ provenance, lang }: { provenance: Provenance; lang: string }): ReactElement {
  const { sourceSentences, outputSentences, origins, estimated, graph } = provenance
  const used = new Set(origins.flat())
  const lost = sourceSentences.flatMap((_, index) => (used.has(index) ? [] : [index + 1]))
  return (
    <div className="@container space-y-4">
      <div className="grid gap-x-8 gap-y-4 @2xl:grid-cols-2">
        <div className="min-w-0">
          <p className={heading}>Source</p>
          <ol className="space-y-2">
            {sourceSentences.map((sentence, index) => (
              <Numbered key={index} label={String(index + 1)} warn={!used.has(index)} lang={lang}>
                {sentence}
              </Numbered>
            ))}
          </ol>
        </div>
        <div className="min-w-0">
          <p className={heading}>Output, numbered by where each sentence came from</p>
          <ol className="space-y-2">
            {outputSentences.map((sentence, at) => {
              const from = origins[at]
              const parts = markNewWords(sentence, from.map((index) => sourceSentences[index]).join(' '))
              return (
                <Numbered
                  key={at}
                  label={from.map((index) => index + 1).join('+') || 'new'}
                  warn={from.length === 0}
                  lang={lang}
                >
                  {parts.map(({ text, fresh }, key) =>
                    fresh ? (
                      <mark key={key} className="bg-accent-soft text-accent rounded-sm">
                        {text}
                      </mark>
                    ) : (
                      text
                    ),
                  )}
                </Numbered>
              )
            })}
          </ol>
        </div>
      </div>
      <p className="text-muted text-xs">
        Marked words are not in the source sentence.
        {estimated && ' The model wrote the text in one piece, so origins are estimated from shared words.'}
        {lost.length > 0 &&
          ` Nothing in the output matches ${lost.length === 1 ? 'sentence' : 'sentences'} ${lost.join(', ')}.`}
      </p>
      {graph && <CoherenceGraphView graph={graph} order={origins.flat()} />}
    </div>
  )
}
