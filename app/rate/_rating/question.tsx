import { clsx } from 'clsx'
import type { ReactElement } from 'react'
import type { Feedback } from '@/lib/studies/judge'
import { isSlider } from '@/lib/studies/scale'
import { ScaleButtons, ScaleSlider, type ScaleProps } from './scale-input'
import type { Words } from './words'

interface QuestionProps extends ScaleProps {
  t: Words
  /** The next digit answers this one. */
  current: boolean
  /** The rater tried to submit without it. */
  missed: boolean
  verdict?: Feedback['verdicts'][string]
  onFocus: () => void
}

export function Question({ t, current, missed, verdict, onFocus, ...scale }: QuestionProps): ReactElement {
  const { criterion } = scale
  return (
    <fieldset
      tabIndex={-1}
      onFocus={onFocus}
      className={clsx(
        'min-w-0 scroll-mt-[32dvh] scroll-mb-24 rounded-lg p-2 -outline-offset-1 focus-visible:outline-1 sm:p-3',
        missed ? 'bg-warn-soft' : current && 'pointer-fine:bg-accent-soft/60',
      )}
    >
      <legend className="float-left mb-2 w-full text-sm">
        <span className="font-semibold">{criterion.label}.</span> {criterion.question}
      </legend>
      <div className="clear-both">
        {isSlider(criterion) ? <ScaleSlider {...scale} asNumber={t.number} /> : <ScaleButtons {...scale} />}
      </div>
      {verdict && (
        <p className={clsx('mt-2 text-sm font-medium', verdict === 'right' ? 'text-good' : 'text-warn')}>
          {t.verdicts[verdict]}
        </p>
      )}
    </fieldset>
  )
}
