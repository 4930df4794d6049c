'use client'

import type { ReactElement } from 'react'
import { Badge } from '@/app/_ui/badge'
import { marksOf } from '@/inference/metrics/marks'
import type { Cut } from '@/inference/mining/cuts'
import type { MetricInfo } from '@/lib/corpora/dataset-metrics'
import type { PairView } from '@/lib/corpora/pair-rows'
import { formatScore } from '../../_pairs/format-score'
import { PairComparison } from '../../_pairs/pair-comparison'
import { rangeQuery } from './range-query'
import { useAnswers } from './use-answers'

interface CutExamplesProps {
  api: string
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

export function CutExamples({ api, lang, metric, cut, otherCuts }: CutExamplesProps): ReactElement {
  const examples = examplesOf(cut).map((example) => {
    const query = rangeQuery([...otherCuts, example.range], { sort: example.order + metric.name, limit: '1' })
    return { ...example, path: `${api}/pairs?${query}` }
  })
  const { answers, error } = useAnswers<{ items: PairView[] }>(
    examples.map(({ path }) => path),
    400,
  )
  return (
    <ul className="min-w-0 space-y-4">
      {examples.map(({ label, kept, path }) => {
        const pair = answers[path]?.items[0]
        const score = pair?.scores[metric.name]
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
              <p className="text-muted text-sm">{answers[path] ? 'No pair.' : (error ?? 'Loading…')}</p>
            )}
          </li>
        )
      })}
    </ul>
  )
}
