import Link from 'next/link'
import type { ReactElement, ReactNode } from 'react'
import { SystemName } from '@/app/_ui/system-color'
import type { RatedText } from '@/lib/analysis/browse/rated-texts'
import { fixed, scoreDigits } from '@/lib/stats/format'
import { PairComparison } from '../../_pairs/pair-comparison'
import { linkTo, raterName, type AnyView } from '../view'
import { MarkedPair } from './marked-text'
import { OtherAnswers } from './other-answers'
import { TextFacts } from './text-facts'

interface TextRowProps {
  view: AnyView
  text: RatedText
  /** Shows just one criterion and one metric. */
  only?: { criterion: string; metric: string }
  children?: ReactNode
}

const MOST_RATINGS_SHOWN = 30

/** A rated text beside its source, with each rater's answer and the automatic scores. */
export function TextRow({ view, text, only, children }: TextRowProps): ReactElement {
  const { report, colors, query } = view
  const { item, systems, source, output, scores, words } = text
  const labelOf = (name: string) => report.allCriteria.find(({ criterion }) => criterion === name)?.label
  const rated = text.criteria.filter(({ criterion }) => !only || criterion === only.criterion)
  const marking = rated.flatMap(({ ratings }) => ratings.filter(({ spans }) => spans))
  const marks = marking.flatMap(({ rater, spans = [] }) => spans.map((span) => ({ ...span, rater })))
  const corrections = rated.flatMap(({ criterion, ratings }) => {
    const answers = ratings.filter((rating) => rating.text !== undefined && rating.text !== output)
    return answers.length > 0 ? [{ criterion, answers, corrected: output }] : []
  })
  const others = [...corrections, ...(only ? [] : text.answers)]
  return (
    <li className="space-y-3 px-5 py-4">
      <div className="flex flex-wrap items-center gap-x-4 gap-y-1 text-sm font-medium wrap-anywhere">
        {systems.map((system) => (
          <SystemName key={system} name={system} color={colors.get(system)} />
        ))}
        <Link
          prefetch={false}
          href={linkTo(view, 'texts', { item })}
          className="text-muted font-normal hover:underline"
        >
          Item {item}
        </Link>
        {children && <span className="text-muted font-normal sm:ml-auto">{children}</span>}
      </div>
      {marking.length > 0 ? (
        <MarkedPair
          view={view}
          source={source}
          output={output}
          marks={marks}
          raters={new Set(marking.map(({ rater }) => rater)).size}
        />
      ) : source && output !== undefined ? (
        <PairComparison source={source} output={output} lang={report.about.lang ?? 'en'} />
      ) : (
        (output || source) && (
          <p
            dir="auto"
            lang={report.about.lang}
            className="font-serif leading-relaxed wrap-break-word whitespace-pre-line"
          >
            {output || source}
          </p>
        )
      )}
      <TextFacts view={view} text={text} />
      <dl className="flex flex-wrap gap-x-6 gap-y-1.5 text-sm tabular-nums empty:hidden">
        {rated.map(({ criterion, mean, ratings }) => (
          <div key={criterion} className="flex items-baseline gap-2">
            <dt className="text-muted">{labelOf(criterion)}</dt>
            <dd className="flex flex-wrap items-baseline gap-1">
              <span className="mr-1 font-semibold">{fixed(mean)}</span>
              {ratings.slice(0, MOST_RATINGS_SHOWN).map(({ rater, score }) => {
                const singled = rater === query.rater || rater === query.other
                return (
                  <span
                    key={rater}
                    title={raterName(view, rater)}
                    className={`rounded px-1.5 text-xs leading-5 ${singled ? 'bg-accent-soft text-accent font-medium' : 'bg-sunken'}`}
                  >
                    <span className={singled ? undefined : 'sr-only'}>{raterName(view, rater)}: </span>
                    {Number(fixed(score, 3))}
                  </span>
                )
              })}
              {ratings.length > MOST_RATINGS_SHOWN && '…'}
            </dd>
          </div>
        ))}
        {only && (
          <Score label={report.metrics.find(({ name }) => name === only.metric)?.label} value={scores[only.metric]} />
        )}
      </dl>
      {others.length > 0 && (
        <dl className="space-y-2 text-sm">
          {others.map(({ criterion, ...answered }) => (
            <OtherAnswers key={criterion} view={view} label={labelOf(criterion)} {...answered} />
          ))}
        </dl>
      )}
      {!only && report.metrics.length > 0 && (
        <dl className="flex flex-wrap gap-x-4 gap-y-1 text-xs tabular-nums">
          {report.metrics.map(({ name, label }) => (
            <Score key={name} label={label} value={Object.hasOwn(words, name) ? words[name] : (scores[name] ?? null)} />
          ))}
        </dl>
      )}
    </li>
  )
}

function Score({ label, value }: { label?: string; value: number | string | null }): ReactElement {
  return (
    <div className="flex items-baseline gap-1.5">
      <dt className="text-muted">{label}</dt>
      <dd>{typeof value === 'number' ? fixed(value, scoreDigits([value])) : (value ?? 'none')}</dd>
    </div>
  )
}
