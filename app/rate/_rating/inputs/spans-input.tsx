'use client'

import { clsx } from 'clsx'
import { X } from 'lucide-react'
import { useImperativeHandle, type MouseEvent, type ReactElement } from 'react'
import type { Span, SpansQuestion } from '@/core/questions/spans'
import { ChoiceButton } from './choice'
import type { InputProps } from './input'
import { InReach } from '../marking/in-reach'
import { moveCursor, movesCursor } from '../marking/move-cursor'
import { textOf, type Stretch } from '../marking/pieces'
import { extendTo, isSevere, isUnfinished, selectWord, stretchOf, type Marking, type Side } from '../marking/selection'

const SEVERITY_KEYS = [...'123456789']
const CATEGORY_KEYS = [...'abcdefghijklmnopqrstuvwxyz']
const MOST_MARKS = 200

const GRID = 'grid auto-rows-fr gap-1 sm:gap-1.5'
const ACTION = 'link min-h-8 shrink-0 px-1 text-xs'

/** The buttons and keys that make marks of the words selected in a `MarkableText`, and the list of the marks. */
export function SpansInput(props: InputProps<SpansQuestion, Span[]>): ReactElement {
  const { t, criterion, texts, value, onChange, ref } = props
  const { severities, categories } = criterion
  const marking = props.marking as Marking
  const { marks, selection, select } = marking
  const place = selection?.mark ?? -1
  const open: Span | undefined = marks[place]
  const category = open ? open.category : selection?.category
  const full = marks.length >= MOST_MARKS && !open

  function giveSeverity(severity: string): void {
    if (!selection || full) return
    if (open) return onChange(marks.with(place, { ...open, severity }))
    onChange([
      ...marks,
      { side: selection.side, ...stretchOf(selection, marks), severity, ...(category && { category }) },
    ])
    // The new mark stays open, so that it can get a category, and the arrow keys go on from it.
    select({ ...selection, mark: marks.length, category: undefined })
  }

  function giveCategory(chosen: string): void {
    const changed = chosen === category ? undefined : chosen
    if (open) onChange(marks.with(place, { ...open, category: changed }))
    else if (selection) select({ ...selection, category: changed })
  }

  /** Removing the last mark leaves the question open, since "no errors" has to be said. */
  function remove(at: number): void {
    onChange(marks.length > 1 ? marks.toSpliced(at, 1) : undefined)
    select(undefined)
  }

  function sayNoErrors(): void {
    onChange([])
    select(undefined)
  }

  /** A mark that is complete closes, unless the keyboard needs it to go on from. */
  function closeIf(complete: boolean, { detail: clicks }: MouseEvent): void {
    if (complete && clicks > 0) select(undefined)
  }

  const markAgain = (): void => select(selection && { ...selection, mark: undefined, passing: false })

  useImperativeHandle(ref, () => ({
    press(event) {
      const { key, shiftKey, repeat } = event
      const severity = severities[SEVERITY_KEYS.indexOf(key)]
      const keyed = categories[CATEGORY_KEYS.indexOf(key.toLowerCase())]
      if (movesCursor(key)) {
        const to = moveCursor(marking, event)
        if (to && shiftKey && selection) select(extendTo(selection, to.word))
        else if (to) select({ ...selectWord(to.side, to.word, marks), passing: true })
      } else if (repeat) return undefined
      else if (key === '0' && marks.length === 0) {
        sayNoErrors()
        return 'next'
      } else if (!selection) return undefined
      else if (severity) giveSeverity(severity.label)
      else if (keyed) giveCategory(keyed)
      else if (key === '+') markAgain()
      else if (open && (key === 'Delete' || key === 'Backspace')) remove(place)
      else if (key === 'Escape' || key === 'Backspace') select(undefined)
      else return undefined
      return 'stay'
    },
    takesHeldKeys: true,
  }))

  const quoted = (side: Side, stretch: Stretch): ReactElement => (
    <>
      {side === 'source' && `${t.omitted}: `}
      <bdi lang={texts.lang} translate="no" className="font-serif font-semibold">
        {textOf((side === 'source' ? texts.source : texts.outputs[0]) ?? '', stretch)}
      </bdi>
    </>
  )
  const omissions = criterion.omissions && texts.source !== null
  return (
    <>
      <InReach needed={Boolean(selection)}>
        <div className="mb-1 flex min-h-8 items-center gap-2 text-sm">
          <p aria-live="polite" className="min-w-0 flex-1 truncate">
            {selection && quoted(selection.side, stretchOf(selection, marks))}
            {open && <span className="sr-only">, {open.severity}</span>}
            {!selection && (
              <span className="text-muted block leading-tight whitespace-normal max-sm:text-xs">
                <span className="pointer-coarse:hidden">{t.selectByMouse}</span>
                <span className="not-pointer-coarse:hidden">{t.selectByTouch}</span>
              </span>
            )}
          </p>
          {open && (
            <>
              <button type="button" className={ACTION} onClick={markAgain}>
                {t.markAgain}
              </button>
              <button type="button" className={ACTION} onClick={() => remove(place)}>
                {t.remove}
              </button>
            </>
          )}
          {selection && (
            <button type="button" className={ACTION} onClick={() => select(undefined)}>
              {open ? t.close : t.cancel}
            </button>
          )}
        </div>
        <div className={clsx(GRID, 'grid-cols-[repeat(auto-fit,minmax(5.5rem,1fr))]')}>
          {severities.map(({ label }, at) => (
            <ChoiceButton
              key={at}
              keyCap={SEVERITY_KEYS[at]}
              chosen={open?.severity === label}
              disabled={!selection || full}
              onClick={(event) => {
                giveSeverity(label)
                closeIf(categories.length === 0 || category !== undefined, event)
              }}
            >
              <span className="first-letter:uppercase">{label}</span>
            </ChoiceButton>
          ))}
          <ChoiceButton keyCap="0" chosen={value?.length === 0} disabled={marks.length > 0} onClick={sayNoErrors}>
            {t.noErrors}
          </ChoiceButton>
        </div>
        {categories.length > 0 && (
          <div role="group" aria-label={t.kindOfError} className={clsx(GRID, 'mt-1.5 grid-cols-2 sm:grid-cols-3')}>
            {categories.map((each, at) => (
              <ChoiceButton
                key={at}
                small
                keyCap={CATEGORY_KEYS[at]}
                chosen={category === each}
                disabled={!selection}
                onClick={(event) => {
                  giveCategory(each)
                  closeIf(open !== undefined && category !== each, event)
                }}
              >
                {each.replaceAll('/', '/\u200b')}
              </ChoiceButton>
            ))}
          </div>
        )}
      </InReach>
      <p className="text-muted mt-1.5 text-xs">
        {full
          ? t.mostMarks({ count: MOST_MARKS })
          : isUnfinished(selection)
            ? t.needsSeverity
            : omissions && t.markOmissions}{' '}
        <span className="max-sm:hidden pointer-coarse:hidden">{t.spanKeys}</span>
      </p>
      <ul aria-label={t.marks} className="mt-1.5 flex min-h-8 flex-wrap gap-1.5">
        {marks.map((mark, at) => (
          <li
            key={at}
            className={clsx(
              'flex max-w-full rounded-lg border text-sm',
              isSevere(criterion, mark) ? 'bg-bad-soft' : 'bg-warn-soft',
              at === place && 'border-accent',
            )}
          >
            <button
              type="button"
              className="flex min-h-7.5 min-w-0 items-center gap-1.5 ps-2"
              onClick={() => select({ side: mark.side, anchor: mark, head: mark, mark: at })}
            >
              <span className="sr-only">{t.change}: </span>
              <span className="max-w-56 truncate">{quoted(mark.side, mark)}</span>{' '}
              <span className="truncate text-xs">{[mark.severity, mark.category].filter(Boolean).join(' · ')}</span>
            </button>
            <button type="button" className="shrink-0 px-2" onClick={() => remove(at)}>
              <span className="sr-only">
                {t.remove}: {quoted(mark.side, mark)}
              </span>
              <X aria-hidden className="size-3.5" />
            </button>
          </li>
        ))}
      </ul>
    </>
  )
}
