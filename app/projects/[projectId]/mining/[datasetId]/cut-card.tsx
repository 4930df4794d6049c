'use client'

import { type ReactElement, useMemo } from 'react'
import { Card } from '@/app/_ui/card'
import { counted } from '@/app/_ui/format'
import { Notice } from '@/app/_ui/notice'
import type { Cut } from '@/inference/mining/cuts'
import type { DatasetMetric } from '@/lib/corpora/dataset-metrics'
import { CutExamples, type MinedPairs } from './cut-examples'
import { axisOf, countBins, type Axis, type Bin, type Column } from './histogram'

interface CutCardProps {
  mined: MinedPairs
  lang: string
  metric: DatasetMetric
  column?: Column
  /** The cuts on all scores, and which pairs pass them. */
  cuts: Cut[]
  passing: Uint8Array
  onChange: (cut: Cut) => void
}

/** One score's histogram, its two cuts, and the pairs on either side of each. */
export function CutCard({ mined, lang, metric, column, cuts, passing, onChange }: CutCardProps): ReactElement {
  const axis = useMemo(() => column && axisOf(column, metric.range[1] === null), [column, metric])
  const cut = cuts.find((candidate) => candidate.metric === metric.name) ?? { metric: metric.name }
  const unscored = column?.filter((value) => value === null).length ?? 0
  return (
    <Card title={metric.label} description={metric.description}>
      {metric.signature.split('|').includes('standIn:yes') && (
        <Notice tone="warn" title="An English model looked for the names" className="mb-5">
          It stood in for a German one. It takes some German nouns for names and misses some real ones, so a cut here
          can remove good pairs and keep bad ones. The note under each example says what differs. To avoid this, add
          this score again with a German model, or with the model “none” to check only numbers, dates and negation.
        </Notice>
      )}
      {column && axis ? (
        <div className="grid gap-x-8 gap-y-5 lg:grid-cols-[2fr_3fr]">
          <div className="min-w-0 space-y-2">
            <Bars label={metric.label} axis={axis} bins={countBins(column, passing, axis)} />
            {(['min', 'max'] as const).map((end) => (
              <End
                key={end}
                {...{ end, axis }}
                label={metric.label}
                value={cut[end]}
                onChange={(value) => onChange({ ...cut, [end]: value })}
              />
            ))}
            {unscored > 0 && (
              <p className="text-muted text-xs">
                Any cut here removes the {counted(unscored, 'pair')} without this score.
              </p>
            )}
          </div>
          <CutExamples {...{ mined, lang, metric, cut }} otherCuts={cuts.filter((other) => other !== cut)} />
        </div>
      ) : (
        <p className="text-muted text-sm">
          {column ? 'No pair has this score. The list of pairs says why.' : 'Loading…'}
        </p>
      )}
    </Card>
  )
}

function Bars({ label, axis, bins }: { label: string; axis: Axis; bins: Bin[] }): ReactElement {
  const most = Math.max(...bins.map(({ all }) => all))
  const at = (steps: number) => (axis.low + steps * axis.step).toFixed(axis.digits)
  const height = (count: number) => (count > 0 ? `max(2px, ${(100 * count) / most}%)` : 0)
  return (
    <figure className="px-2">
      <div
        role="img"
        aria-label={`Histogram of ${label} from ${at(0)} to ${at(bins.length)}`}
        className="border-edge/50 flex h-28 gap-px border-b"
      >
        {bins.map(({ all, kept }, index) => (
          <div
            key={index}
            className="relative flex-1"
            title={`${at(index)} to ${at(index + 1)}: ${kept} of ${counted(all, 'pair')} kept`}
          >
            <div className="bg-edge/35 absolute bottom-0 w-full rounded-t-xs" style={{ height: height(all) }} />
            <div className="bg-accent absolute bottom-0 w-full rounded-t-xs" style={{ height: height(kept) }} />
          </div>
        ))}
      </div>
      <figcaption className="text-muted mt-1 flex justify-between text-xs tabular-nums">
        <span>{at(0)}</span>
        <span>
          <span className="bg-accent inline-block size-2 rounded-xs" /> kept{' '}
          <span className="bg-edge/35 ml-2 inline-block size-2 rounded-xs" /> removed
        </span>
        <span>{at(bins.length)}</span>
      </figcaption>
    </figure>
  )
}

interface EndProps {
  end: 'min' | 'max'
  label: string
  axis: Axis
  value?: number
  onChange: (value?: number) => void
}

/** A slider, and a field for an exact value. A slider at its own end of the axis makes no cut. */
function End({ end, label, axis, value, onChange }: EndProps): ReactElement {
  const [words, open] = end === 'min' ? ['At least', axis.low] : ['At most', axis.high]
  // A browser colours a slider's track from its start, so the lower one runs backwards to colour what is kept.
  const mirror = (point: number) =>
    end === 'min' ? Number((axis.low + axis.high - point).toFixed(axis.digits)) : point
  return (
    <div className="text-sm">
      <input
        type="range"
        aria-label={`${label}, ${words.toLowerCase()}, slider`}
        className="block h-6 w-full"
        dir={end === 'min' ? 'rtl' : 'ltr'}
        aria-valuetext={String(value ?? 'any')}
        {...{ min: axis.low, max: axis.high, step: axis.step, value: mirror(value ?? open) }}
        onChange={({ target }) =>
          onChange(mirror(target.valueAsNumber) === open ? undefined : mirror(target.valueAsNumber))
        }
      />
      <label className={`flex items-center gap-2 px-2 ${end === 'max' ? 'justify-end' : ''}`}>
        <span className="text-muted">{words}</span>
        <span className="w-24">
          <input
            type="number"
            step="any"
            aria-label={`${label}, ${words.toLowerCase()}`}
            placeholder="any"
            className="control"
            value={value ?? ''}
            onChange={({ target }) =>
              onChange(Math.abs(target.valueAsNumber) < 1e15 ? target.valueAsNumber : undefined)
            }
          />
        </span>
      </label>
    </div>
  )
}
