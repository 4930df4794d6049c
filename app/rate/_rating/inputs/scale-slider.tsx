import { clsx } from 'clsx'
import { useId, useImperativeHandle, useRef, useState, type PointerEvent, type ReactElement } from 'react'
import { scale, wordedPoints, type ScaleQuestion } from '@/core/questions/scale'
import { numberIn } from '../keyboard-layouts'
import type { Words } from '../words'
import type { InputProps } from './input'

/** The thumb's centre stays half of its width, which `.rating-slider` sets, from either end. */
const THUMB_PX = 24

/** Words need this share of the slider between them to stand under their marks. */
const LEAST_GAP = 1 / 6

/** A mark at each point that has words. Where the words do not fit under their marks, they are listed beneath. */
function Marks({ t, question }: { t: Words; question: ScaleQuestion }): ReactElement {
  const { min, max, labels } = question
  const points = wordedPoints(question)
  const places = points.map((point) => (point - min) / (max - min))
  const gaps = places.slice(1).map((place, at) => place - places[at])
  const crowded = gaps.some((gap) => gap < LEAST_GAP - 1e-9)
  const inner = points.some((point) => point !== min && point !== max)
  const percent = (share: number): string => `${100 * share}%`
  return (
    <div className="text-muted text-xs">
      <div className="grid items-start" style={{ marginInline: THUMB_PX / 2 }}>
        {points.map((point, at) => {
          const side = point === min ? 'start' : point === max ? 'end' : 'center'
          const reach = Math.min(gaps[at - 1] ?? 1, gaps[at] ?? 1) / 2
          const [from, to] = [Math.max(0, places[at] - reach), Math.min(1, places[at] + reach)]
          return (
            <div
              key={point}
              className="col-start-1 row-start-1 flex flex-col"
              style={{ marginInlineStart: percent(from), width: percent(to - from), alignItems: side, textAlign: side }}
            >
              <span data-mark={point} className="bg-edge h-1.5 w-px" />
              {(!crowded || side !== 'center') && (
                <span className="font-medium whitespace-nowrap tabular-nums">{t.numeral(point)}</span>
              )}
              {!crowded && (
                <span className={clsx('max-w-full wrap-break-word hyphens-auto', inner && 'max-sm:hidden')}>
                  {labels[point]}
                </span>
              )}
            </div>
          )
        })}
      </div>
      {inner && (
        <ul className={clsx('mt-1 flex flex-wrap gap-x-3', !crowded && 'sm:hidden')}>
          {points.map((point) => (
            <li key={point} className="min-w-0 wrap-break-word">
              <span className="font-medium">{t.numeral(point)}</span> {labels[point]}
            </li>
          ))}
        </ul>
      )}
    </div>
  )
}

/** Its thumb stays hidden until it is moved, so that the middle is no suggestion. */
export function ScaleSlider({ t, criterion, value, onChange, ref }: InputProps<ScaleQuestion, number>): ReactElement {
  const { min, max, label, decimals = 0 } = criterion
  const step = (10 ** -decimals).toFixed(decimals)
  const rounded = (number: number): number => Number(number.toFixed(decimals))
  const answered = scale.answer(criterion).safeParse(value).success
  const wrong = value !== undefined && !answered
  const rangeId = useId()
  const pressed = useRef(false)
  const box = useRef<HTMLInputElement>(null)
  useImperativeHandle(ref, () => ({
    press({ key }) {
      // The first digit moves into the number box, and is typed there.
      if (!/^[\d-]$/.test(key)) return undefined
      box.current?.focus()
      box.current?.select()
    },
  }))

  // A browser's number box drops a decimal comma that its own language lacks, and so turns 2,5 into 25.
  // It drops the digits of other scripts too.
  const numberBox = decimals === 0 && t.dir === 'ltr' && t.numeral(1) === '1'
  const [typed, setTyped] = useState('')
  const asText = {
    // A phone's pad of digits has no minus sign.
    inputMode: min < 0 ? 'text' : 'decimal',
    dir: 'ltr',
    autoComplete: 'off',
    value: numberIn(typed) === value ? typed : String(value ?? ''),
  } as const

  /** A press on the hidden thumb moves nothing, so the browser reports no change. */
  function release({ clientX, currentTarget }: PointerEvent): void {
    if (pressed.current && !answered) {
      const { left, right, width } = currentTarget.getBoundingClientRect()
      const place = ((t.dir === 'rtl' ? right - clientX : clientX - left) - THUMB_PX / 2) / (width - THUMB_PX)
      onChange(rounded(min + Math.max(0, Math.min(1, place)) * (max - min)))
    }
    pressed.current = false
  }

  return (
    <>
      <div className="flex items-start gap-3">
        <div className="min-w-0 flex-1">
          <input
            type="range"
            // The keyboard works in the number box, so that one Tab leads to the next question.
            tabIndex={-1}
            aria-label={label}
            aria-valuetext={answered ? String(value) : '–'}
            {...{ min, max, step }}
            value={answered ? value : rounded((min + max) / 2)}
            onChange={({ target }) => onChange(rounded(target.valueAsNumber))}
            onPointerDown={({ button }) => (pressed.current = button === 0)}
            onPointerUp={release}
            className={clsx('rating-slider block', !answered && 'unset')}
          />
          <Marks t={t} question={criterion} />
        </div>
        <input
          ref={box}
          data-takes-focus
          aria-label={`${label}, ${t.number}`}
          aria-invalid={wrong || undefined}
          aria-describedby={rangeId}
          {...(numberBox ? { type: 'number', min, max, value: value ?? '' } : asText)}
          onChange={({ target }) => {
            setTyped(target.value)
            onChange(numberIn(target.value))
          }}
          className="control w-20 scroll-mb-28 tabular-nums"
        />
      </div>
      <p id={rangeId} role="alert" className="text-bad mt-1 text-sm font-medium empty:hidden">
        {wrong && (decimals > 0 ? t.decimalRange({ min, max, count: decimals }) : t.range({ min, max }))}
      </p>
    </>
  )
}
