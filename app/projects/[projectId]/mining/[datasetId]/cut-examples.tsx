'use client'

import type { ReactElement } from 'react'
import { Badge } from '@/app/_ui/badge'
import { useReplies } from '@/app/_ui/use-replies'
import { marksOf } from '@/inference/metrics/marks'
import { formatRange, type Cut } from '@/inference/mining/cuts'
import type { MetricInfo } from '@/lib/corpora/dataset-metrics'
import type { DatasetKey } from '@/lib/corpora/find-dataset'
import { formatScore } from '../../_pairs/format-score'
import { PairComparison } from '../../_pairs/pair-comparison'

/** A data set, and the filter for its mined pairs. */
export type MinedPairs = DatasetKey & { system: string[] }

interface CutExamplesProps {
  mined: MinedPairs
  lang: string
  metric: MetricInfo
  cut: Cut
  otherCuts: Cut[]
}

/** Ranges include their ends, so what a cut removes begins this far beyond it. */
const BEYOND = 1e-12

/** The pairs next to each end of the range, or without a cut, the two extremes. */
function examplesOf(cut: Cut): { label: string; range: Cut; order: '' | '-'; kept: boolean }[] {
  const { metric, min, max } = cut
  const lowest = { label: 'Lowest kept', range: cut, order: '', kept: true } as const
  const highest = { label: 'Highest kept', range: cut, order: '-', kept: true } as const
  if (min === undefined && max === undefined) return [lowest, highest]
  return [
    ...(min === undefined
      ? []
      : [{ label: 'Just too low', range: { metric, max: min - BEYOND }, order: '-', kept: false } as const, lowest]),
    ...(max === undefined
      ? []
      : [highest, { label: 'Just too high', range: { metric, min: max + BEYOND }, order: '', kept: false } as const]),
  ]
}

export function CutExamples({ mined, lang, metric, cut, otherCuts }: CutExamplesProps): ReactElement {
  const examples = examplesOf(cut)
  const inputs = examples.map(({ range, order }) => ({
    ...mined,
    range: [...otherCuts, range].map(formatRange),
    sort: order + metric.name,
    limit: 1,
  }))
  const { answers, error } = useReplies('GET /projects/{projectId}/datasets/{datasetId}/pairs', inputs, 400)
  return (
    <ul className="min-w-0 space-y-4">
      {examples.map(({ label, kept }, index) => {
        const pair = answers[index]?.items[0]
        const score = pair?.scores[metric.name]
        const note = pair?.notes[metric.name]
        return (
          <li key={label} className="min-h-20 space-y-1.5">
            <p className="flex items-center gap-2 text-xs">
              <Badge tone={kept ? 'info' : 'plain'}>{label}</Badge>
              {typeof score === 'number' && (
                <span className="font-medium tabular-nums">{formatScore(score, metric)}</span>
              )}
            </p>
            {pair ? (
              <PairComparison source={pair.source} output={pair.output} lang={lang} marks={marksOf(pair.findings)} />
            ) : (
              <p className="text-muted text-sm">{answers[index] ? 'No pair.' : (error ?? 'Loading…')}</p>
            )}
            {note && <p className="text-muted text-xs wrap-break-word">{note}</p>}
          </li>
        )
      })}
    </ul>
  )
}
