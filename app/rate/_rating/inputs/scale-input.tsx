import { clsx } from 'clsx'
import { useImperativeHandle, useRef, type ReactElement } from 'react'
import { isSlider, labelledPoints, type ScaleQuestion } from '@/core/questions/scale'
import { KeyCap } from './choice'
import type { InputProps } from './input'
import { ScaleSlider } from './scale-slider'

/** More buttons than this leave no room for their words across a phone, so there they form a column. */
const MOST_ACROSS_A_PHONE = 5

/** The key of each point: its own number where all have one digit, else its place on the scale, along the row of digits. */
function scaleKeys(scale: ScaleQuestion): Map<number, string> {
  const row = scale.min === 0 ? '0123456789+' : '1234567890+'
  const ownDigit = scale.min >= -9 && scale.max <= 9
  return new Map(labelledPoints(scale).map((point, place) => [point, ownDigit ? String(point) : row[place]]))
}

function ScaleButtons({ t, name, criterion, value, onChange, ref }: InputProps<ScaleQuestion, number>): ReactElement {
  const keys = [...scaleKeys(criterion)]
  const sign = useRef('')
  useImperativeHandle(ref, () => ({
    press({ key }) {
      const typed = sign.current + key
      // Some keyboards need Shift for a digit.
      if (key !== 'Shift') sign.current = key === '-' ? key : ''
      const [point] = keys.find(([, each]) => each === typed) ?? []
      if (point === undefined) return undefined
      onChange(point)
      return 'next'
    },
  }))
  const column = keys.length > MOST_ACROSS_A_PHONE
  return (
    <div
      className={clsx('grid auto-cols-fr auto-rows-fr gap-1 sm:gap-1.5', column ? 'sm:grid-flow-col' : 'grid-flow-col')}
    >
      {keys.map(([point, key]) => (
        <label
          key={point}
          className={clsx(
            'relative flex min-h-14 cursor-pointer flex-col items-center gap-0.5 rounded-lg border px-1 py-1.5 text-center select-none',
            'has-focus-visible:outline-accent has-focus-visible:outline-2 has-focus-visible:outline-offset-1',
            column && 'max-sm:min-h-10 max-sm:flex-row max-sm:gap-2 max-sm:px-2 max-sm:text-start',
            point === value
              ? 'border-accent bg-accent text-on-accent'
              : 'border-edge/60 bg-surface hover:bg-accent-soft',
          )}
        >
          <input
            type="radio"
            name={name}
            value={point}
            checked={point === value}
            onChange={() => onChange(point)}
            className="absolute inset-0 size-full cursor-pointer opacity-0"
          />
          <span className="min-w-6 text-center text-base leading-tight font-semibold tabular-nums">
            {t.numeral(point).replace('-', '−')}
          </span>{' '}
          <span
            className={clsx(
              'max-w-full min-w-0 leading-tight wrap-break-word hyphens-auto sm:text-xs',
              column ? 'text-sm' : 'text-[0.6875rem]',
            )}
          >
            {criterion.labels[point]}
          </span>
          {key !== String(point) && <KeyCap>{key}</KeyCap>}
        </label>
      ))}
    </div>
  )
}

export const ScaleInput = (props: InputProps<ScaleQuestion, number>): ReactElement =>
  isSlider(props.criterion) ? <ScaleSlider {...props} /> : <ScaleButtons {...props} />
