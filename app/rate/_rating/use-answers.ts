'use client'

import { useEffect, useEffectEvent, useRef, useState, type RefObject } from 'react'
import { flushSync } from 'react-dom'
import { kindOf, type Answer } from '@/core/questions/question'
import type { Answers, Briefing } from '@/lib/studies/screen'
import { useKept } from '../../_ui/browser-store'
import { inputs } from './inputs/list'

type Criteria = Briefing['criteria']

interface Options {
  criteria: Criteria
  outputs: number
  /** Where unsent answers survive a reload. */
  draftKey?: string
  initial?: Answers
  locked: boolean
  form: RefObject<HTMLFormElement | null>
}

export interface AnswerSheet {
  answers: Answers
  /** Questions are numbered through all outputs. */
  current: number
  open: number[]
  answer: (question: number, value: Answer | undefined) => void
  goTo: (question: number) => void
  setCurrent: (question: number) => void
}

const isTyping = (target: EventTarget | null): boolean =>
  target instanceof HTMLTextAreaElement ||
  (target instanceof HTMLInputElement && !['radio', 'range'].includes(target.type))

/** A screen's answers and its keyboard: a digit answers and moves on, Backspace goes back, Enter submits. */
export function useAnswers({ criteria, outputs, draftKey, initial, locked, form }: Options): AnswerSheet {
  const count = criteria.length * outputs
  const [answers, setAnswers] = useKept<Answers>(draftKey, initial ?? Array.from({ length: outputs }, () => ({})))
  const criterionAt = (question: number): Criteria[number] => criteria[question % criteria.length]
  const open = Array.from({ length: count }, (_, question) => question).filter((question) => {
    const criterion = criterionAt(question)
    return !kindOf(criterion)
      .answer(criterion)
      .safeParse(answers[Math.floor(question / criteria.length)][criterion.name]).success
  })
  const [current, setCurrent] = useState(open[0] ?? 0)

  function answer(question: number, value: Answer | undefined): void {
    if (locked) return
    const changed = answers.map((scores) => ({ ...scores }))
    const scores = changed[Math.floor(question / criteria.length)]
    if (value === undefined) delete scores[criterionAt(question).name]
    else scores[criterionAt(question).name] = value
    setAnswers(changed)
  }

  function goTo(wanted: number): void {
    const question = Math.max(0, Math.min(count - 1, wanted))
    setCurrent(question)
    const fieldset = form.current?.querySelectorAll('fieldset')[question]
    // A ring on the first button would look like a suggested answer, so the focus goes to the whole question.
    const box = fieldset?.querySelector<HTMLInputElement>('input[type=number]')
    const control = box ?? fieldset
    control?.focus({ preventScroll: true })
    // What is typed next replaces the number, and is not appended to it.
    box?.select()
    // The first question of an output brings its text into view too.
    const region = question % criteria.length === 0 ? fieldset?.closest('section') : fieldset
    region?.scrollIntoView({ block: 'nearest' })
  }

  const sign = useRef('')
  const onKey = useEffectEvent((event: KeyboardEvent): void => {
    const { key, target } = event
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector('dialog[open]')) return
    if (key === 'Enter' && !(target instanceof Element && target.closest('button, a, textarea'))) {
      event.preventDefault()
      if (!event.repeat) form.current?.requestSubmit()
    }
    if (locked || event.repeat || isTyping(target)) return
    const keys = inputs[criterionAt(current).kind].keys(criterionAt(current))
    const typed = sign.current + key
    // Some keyboards need Shift for a digit.
    if (key !== 'Shift') sign.current = key === '-' && keys.size > 0 ? key : ''
    const [point] = [...keys].find(([, each]) => each === typed) ?? []
    // On a slider, the first digit moves into its number box and is typed there.
    if (keys.size === 0 && /^[\d-]$/.test(key)) goTo(current)
    if (point === undefined && key !== 'Backspace') return
    event.preventDefault()
    // Fast typing must find each answer in place before the next key.
    if (point !== undefined) flushSync(() => answer(current, point))
    flushSync(() => goTo(current + (point === undefined ? -1 : 1)))
  })

  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKey(event)
    addEventListener('keydown', listener)
    return () => removeEventListener('keydown', listener)
  }, [])

  return { answers, current, open, answer, goTo, setCurrent }
}
