import { clsx } from 'clsx'
import Link from 'next/link'
import type { ReactElement } from 'react'
import { Badge } from '@/app/_ui/badge'
import { SystemName } from '@/app/_ui/system-color'
import { flagNotes } from '@/inference/metrics/flags'
import { describeAnswer } from '@/inference/metrics/judge/details'
import { marksOf } from '@/inference/metrics/marks'
import type { MetricInfo } from '@/lib/corpora/dataset-metrics'
import type { PairView } from '@/lib/corpora/pair-rows'
import { ColumnCells, References } from './extras'
import { formatScore } from './format-score'
import { PairComparison } from './pair-comparison'
import { ProvenanceView } from './provenance/provenance-view'

interface PairRowProps {
  pair: PairView
  lang: string
  color?: string
  metrics: MetricInfo[]
  /** Metrics that the list is sorted or filtered by. */
  stressed?: string[]
  /** Where all outputs of this item are. */
  itemHref?: string
  /** The data set's extra columns, in their order. */
  columnNames?: string[]
}

export function PairRow({
  pair,
  lang,
  color,
  metrics,
  stressed = [],
  itemHref,
  columnNames,
}: PairRowProps): ReactElement {
  const scored = metrics.filter(({ name }) => name in pair.scores)
  return (
    <li className="space-y-3 border-t px-5 py-4">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1 text-sm wrap-anywhere">
        <span className="font-medium">
          <SystemName name={pair.system} color={color} />
        </span>
        {itemHref ? (
          <Link
            href={itemHref}
            prefetch={false}
            className="text-muted hover:text-ink hover:underline"
            title="All outputs for this item"
          >
            Item {pair.item}
          </Link>
        ) : (
          <span className="text-muted">Item {pair.item}</span>
        )}
        {pair.flag && (
          <Badge tone="warn" title={flagNotes[pair.flag]}>
            {pair.flag === 'copy' ? 'Copy of the source' : 'Empty'}
          </Badge>
        )}
        <ColumnCells columns={pair.columns} names={columnNames} />
      </div>
      <PairComparison
        source={pair.source}
        output={pair.output}
        lang={lang}
        provenance={pair.provenance}
        marks={marksOf(pair.findings)}
      />
      <References references={pair.references} lang={lang} />
      {scored.length > 0 && (
        <dl className="flex flex-wrap gap-x-4 gap-y-1 text-xs">
          {scored.map((metric) => {
            const value = pair.scores[metric.name]
            const answer = describeAnswer(pair.findings[metric.name])
            return (
              <div
                key={metric.name}
                className={clsx(
                  'flex gap-1.5',
                  stressed.includes(metric.name) && 'bg-accent-soft -mx-1.5 rounded px-1.5',
                )}
              >
                <dt className="text-muted">{metric.label}</dt>
                <dd className="font-medium tabular-nums">
                  {value === null ? 'none' : formatScore(value, metric)}
                  {answer && ` (${answer})`}
                </dd>
              </div>
            )
          })}
        </dl>
      )}
      <Notes pair={pair} metrics={scored} />
      {pair.provenance && pair.provenance.sourceSentences.length > 1 && (
        <details>
          <summary className="text-muted text-xs font-medium">Sentence origins</summary>
          <div className="mt-3">
            <ProvenanceView provenance={pair.provenance} lang={lang} />
          </div>
        </details>
      )}
    </li>
  )
}

/** Each remark once, with the metrics that made it. */
function Notes({ pair, metrics }: Pick<PairRowProps, 'pair' | 'metrics'>): ReactElement | null {
  const makers = new Map<string, string[]>(pair.note ? [[pair.note, [pair.system]]] : [])
  for (const { name, label } of metrics) {
    const note = pair.notes[name]
    if (note) makers.set(note, [...(makers.get(note) ?? []), label])
  }
  if (makers.size === 0) return null
  return (
    <ul className="text-muted space-y-0.5 text-xs wrap-break-word">
      {[...makers].map(([note, labels]) => (
        <li key={note}>
          <span className="font-medium">{labels.join(', ')}:</span> {note}
        </li>
      ))}
    </ul>
  )
}
