import { clsx } from 'clsx'
import type { MouseEvent, ReactElement } from 'react'
import { inputs, type AnyInputProps } from './inputs/list'

interface QuestionProps extends AnyInputProps {
  /** The next key answers this one. */
  current: boolean
  /** The rater tried to submit without it. */
  missed: boolean
  /** After a practice screen. */
  verdict?: { right: boolean; text: string }
  onFocus: () => void
}

export function QuestionField({ current, missed, verdict, onFocus, ...input }: QuestionProps): ReactElement {
  const { t, name, criterion } = input
  const Input = inputs[criterion.kind]

  /** A clicked button gives up the focus, or Enter would press it again instead of going on. */
  function click({ detail, target, currentTarget }: MouseEvent<HTMLElement>): void {
    const typing = document.activeElement instanceof HTMLTextAreaElement
    if (detail > 0 && !typing && (target as Element).closest('button')) currentTarget.focus({ preventScroll: true })
  }

  return (
    <fieldset
      id={name}
      tabIndex={-1}
      onFocus={onFocus}
      onClick={click}
      className={clsx(
        'min-w-0 scroll-mt-[32dvh] scroll-mb-24 rounded-lg p-2 -outline-offset-1 focus-visible:outline-1 sm:p-3',
        missed ? 'bg-warn-soft' : current && 'pointer-fine:bg-accent-soft/60',
      )}
    >
      <legend className="float-start mb-2 w-full text-sm">
        <bdi>
          <span className="font-semibold">{criterion.label}.</span> {criterion.question}
        </bdi>
        {criterion.kind === 'text' && !criterion.required && <span className="text-muted"> ({t.optional})</span>}
      </legend>
      <div className="clear-both">
        <Input {...input} />
      </div>
      {verdict && (
        <p className={clsx('mt-2 text-sm font-medium', verdict.right ? 'text-good' : 'text-warn')}>{verdict.text}</p>
      )}
    </fieldset>
  )
}
