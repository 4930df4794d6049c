'use client'

import { clsx } from 'clsx'
import { useEffect, useEffectEvent, useState, type ReactElement } from 'react'
import { callApi } from '@/app/_ui/call-api'
import { Field } from '@/app/_ui/field'
import { counted } from '@/app/_ui/format'
import { Notice } from '@/app/_ui/notice'
import { useAction } from '@/app/_ui/use-action'
import type { StudyKey } from '@/lib/studies/open-study'

interface ThresholdControlProps {
  study: StudyKey
  threshold: number
  spread: number[]
  canEdit: boolean
}

/** A slider is saved once it has rested this long, so that the log holds choices and not every step. */
const REST_MS = 600

/** How much disagreement makes a dispute, under a histogram of the disagreement that there is. */
export function ThresholdControl({ study, threshold, spread, canEdit }: ThresholdControlProps): ReactElement {
  const [chosen, setChosen] = useState<number>()
  const value = chosen ?? threshold
  const { run, error } = useAction()
  const save = useEffectEvent(() =>
    run(() => callApi('PATCH /projects/{projectId}/studies/{studyId}/adjudication', { ...study, threshold: value })),
  )
  useEffect(() => {
    if (chosen === undefined) return
    const timer = setTimeout(() => void save(), REST_MS)
    return () => clearTimeout(timer)
  }, [chosen])

  const tallest = Math.max(...spread)
  return (
    <div className="max-w-xl space-y-2">
      <Field
        label={value === 0 ? 'Any difference makes a dispute' : `A dispute is a disagreement of ${value}% or more`}
        hint="Disagreement is how far apart two raters’ answers are on average. On five points, the ratings 3, 3, 4 make 17% and 2, 4, 4 make 33%. Two Yes and one No make 67%."
      >
        {(control) => (
          <>
            {tallest > 0 && (
              <div aria-hidden className="flex h-14 items-end gap-0.5">
                {spread.map((questions, step) => (
                  <div
                    key={step}
                    title={`${counted(questions, 'question')} from ${5 * step}%`}
                    className={clsx('flex-1 rounded-t-sm', 5 * step >= value ? 'bg-accent' : 'bg-edge/60')}
                    style={{ height: questions > 0 ? `max(2px, ${(100 * questions) / tallest}%)` : 0 }}
                  />
                ))}
              </div>
            )}
            <input
              {...control}
              type="range"
              min={0}
              max={100}
              step={5}
              value={value}
              disabled={!canEdit}
              className="accent-accent block h-6 w-full"
              onChange={({ target }) => setChosen(target.valueAsNumber)}
            />
          </>
        )}
      </Field>
      {error && <Notice tone="bad">{error.message}</Notice>}
    </div>
  )
}
