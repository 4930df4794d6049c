import { clsx } from 'clsx'
import { useImperativeHandle, type ReactElement } from 'react'
import type { CategoryQuestion } from '@/core/questions/category'
import { Choice } from './choice'
import type { InputProps } from './input'

const KEYS = [...'1234567890abcdefghijklmnopqrstuvwxyz']

/** Labels longer than this, or with a hint, need a phone's whole width. */
const SHORT_LABEL = 24

export function CategoryInput({
  t,
  name,
  criterion: { choices, several },
  value = [],
  onChange,
  ref,
}: InputProps<CategoryQuestion, string[]>): ReactElement {
  function choose(label: string): void {
    if (!several) return onChange([label])
    const chosen = choices.map((each) => each.label).filter((each) => value.includes(each) !== (each === label))
    onChange(chosen.length > 0 ? chosen : undefined)
  }
  useImperativeHandle(ref, () => ({
    press({ key }) {
      const choice = choices[KEYS.indexOf(key.toLowerCase())]
      if (!choice) return undefined
      choose(choice.label)
      return several ? 'stay' : 'next'
    },
  }))

  const wordy = choices.some(({ label, hint }) => hint || label.length > SHORT_LABEL)
  const across = choices.length <= 3 ? choices.length : choices.length === 4 || wordy ? 2 : 3
  return (
    <>
      <div
        className={clsx(
          'grid gap-1 sm:auto-rows-fr sm:gap-1.5',
          across === 3 ? 'sm:grid-cols-3' : 'sm:grid-cols-2',
          (choices.length === 2 || !wordy) && (choices.length === 3 ? 'grid-cols-3' : 'grid-cols-2'),
        )}
      >
        {choices.map(({ label, hint }, place) => (
          <Choice
            key={place}
            type={several ? 'checkbox' : 'radio'}
            name={name}
            keyCap={KEYS[place]}
            chosen={value.includes(label)}
            onChange={() => choose(label)}
          >
            <span dir="auto">{label}</span>{' '}
            {hint && (
              <span dir="auto" className="mt-0.5 text-xs font-normal">
                {hint}
              </span>
            )}
          </Choice>
        ))}
      </div>
      {several && (
        <p className="text-muted mt-1.5 text-xs">
          {t.chooseSeveral} <span className="max-sm:hidden pointer-coarse:hidden">{t.enterGoesOn}</span>
        </p>
      )}
    </>
  )
}
