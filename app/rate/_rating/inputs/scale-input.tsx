import { clsx } from 'clsx'
import type { ReactElement } from 'react'
import { isSlider, labelledPoints, wordedPoints, type ScaleQuestion } from '@/core/questions/scale'
import type { InputProps, QuestionInput } from './input'

type ScaleProps = InputProps<ScaleQuestion, number>

/** The key of each point: its own digit where all have one, else its place on the scale, along the row of digits. */
function scaleKeys(scale: ScaleQuestion): Map<number, string> {
  if (isSlider(scale)) return new Map()
  const row = scale.min === 0 ? '0123456789+' : '1234567890+'
  const ownDigit = scale.min >= 0 && scale.max <= 9
  return new Map(labelledPoints(scale).map((point, place) => [point, ownDigit ? String(point) : row[place]]))
}

function ScaleButtons({ name, criterion, value, onChange }: ScaleProps): ReactElement {
  const keys = [...scaleKeys(criterion)]
  return (
    <div className="flex flex-wrap gap-1 sm:gap-1.5">
      {keys.map(([point, key]) => (
        <label
          key={point}
          className={clsx(
            'relative flex min-h-14 flex-1 basis-11 cursor-pointer flex-col items-center gap-0.5 rounded-lg border px-1 py-1.5 text-center select-none',
            'has-focus-visible:outline-accent has-focus-visible:outline-2 has-focus-visible:outline-offset-1',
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
          <span className="text-base leading-tight font-semibold tabular-nums">{String(point).replace('-', '−')}</span>{' '}
          <span className="max-w-full text-[0.6875rem] leading-tight wrap-break-word hyphens-auto sm:text-xs">
            {criterion.labels[point]}
          </span>
          {key !== String(point) && (
            <kbd
              aria-hidden
              className="absolute top-1 left-1 rounded border px-1 font-sans text-[0.625rem] pointer-coarse:hidden"
            >
              {key}
            </kbd>
          )}
        </label>
      ))}
    </div>
  )
}

/** Its thumb stays hidden until it is moved, so that the middle is no suggestion. */
function ScaleSlider({ t, criterion, value, onChange }: ScaleProps): ReactElement {
  const { min, max, labels, label } = criterion
  return (
    <div className="flex items-start gap-4">
      <input
        type="number"
        aria-label={`${label}, ${t.number}`}
        {...{ min, max }}
        value={value ?? ''}
        onChange={({ target }) => onChange(target.value === '' ? undefined : target.valueAsNumber)}
        className="control order-last w-20 tabular-nums"
      />
      <div className="min-w-0 flex-1">
        <input
          type="range"
          aria-label={label}
          aria-valuetext={value === undefined ? '–' : String(value)}
          {...{ min, max }}
          value={value ?? Math.round((min + max) / 2)}
          onChange={({ target }) => onChange(target.valueAsNumber)}
          // A click on the very middle changes nothing, and must still count as an answer.
          onClick={({ currentTarget }) => onChange(currentTarget.valueAsNumber)}
          className={clsx('rating-slider', value === undefined && 'unset')}
        />
        <div className="text-muted flex justify-between gap-3 text-xs">
          {wordedPoints(criterion).map((point) => (
            <span key={point} className="last:text-right">
              {point} {labels[point]}
            </span>
          ))}
        </div>
      </div>
    </div>
  )
}

export const scaleInput: QuestionInput<ScaleQuestion, number> = {
  Input: (props) => (isSlider(props.criterion) ? <ScaleSlider {...props} /> : <ScaleButtons {...props} />),
  keys: scaleKeys,
}
