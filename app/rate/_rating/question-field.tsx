import { clsx } from 'clsx'
import type { ReactElement } from 'react'
import type { Verdict } from '@/core/questions/kind'
import type { Answer, Question } from '@/core/questions/question'
import type { InputProps } from './inputs/input'
import { inputs } from './inputs/list'

interface QuestionProps extends InputProps<Question, Answer> {
  /** The next digit answers this one. */
  current: boolean
  /** The rater tried to submit without it. */
  missed: boolean
  verdict?: Verdict
  onFocus: () => void
}

export function QuestionField({ current, missed, verdict, onFocus, ...input }: QuestionProps): ReactElement {
  const { t, criterion } = input
  const { Input } = inputs[criterion.kind]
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
        <Input {...input} />
      </div>
      {verdict && (
        <p className={clsx('mt-2 text-sm font-medium', verdict === 'right' ? 'text-good' : 'text-warn')}>
          {t.verdicts[verdict as keyof typeof t.verdicts]}
        </p>
      )}
    </fieldset>
  )
}
