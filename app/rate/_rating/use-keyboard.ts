'use client'

import { useEffect, useEffectEvent, useState, type RefObject } from 'react'
import { flushSync } from 'react-dom'
import type { Keys } from './inputs/input'
import { pressOf } from './keyboard-layouts'
import { isUnanswered, type AnswerSheet } from './use-answers'

export interface Keyboard {
  /** The inputs enter themselves here, by their question's id. */
  inputs: Map<string, Keys | null>
  goTo: (id: string) => void
}

const isTyping = (target: Element): boolean =>
  target instanceof HTMLTextAreaElement ||
  (target instanceof HTMLInputElement && !['radio', 'checkbox', 'range'].includes(target.type))

function isOwnEnter({ shiftKey }: KeyboardEvent, target: Element): boolean {
  if (!(target instanceof HTMLTextAreaElement)) return Boolean(target.closest('button, a'))
  // A phone's keyboard has no other way to start a line.
  return shiftKey || !('answer' in target.dataset) || matchMedia('(pointer: coarse)').matches
}

/**
 * A screen's keys. The current question's input gets them first. Otherwise Backspace goes back, and Enter goes on to
 * the next question without an answer, or submits.
 */
export function useKeyboard(sheet: AnswerSheet, form: RefObject<HTMLFormElement | null>, locked: boolean): Keyboard {
  const [inputs] = useState(() => new Map<string, Keys | null>())

  function goTo(id: string): void {
    sheet.setCurrent(id)
    const fieldset = document.getElementById(id)
    // A ring on the first button would look like a suggested answer, so the focus goes to the whole question.
    const box = fieldset?.querySelector<HTMLElement>('[data-takes-focus]')
    const control = box ?? fieldset
    control?.focus({ preventScroll: true })
    // What is typed next replaces a number, and is not appended to it.
    if (box instanceof HTMLInputElement) box.select()
    // The first question of an output brings its text into view too.
    const region = fieldset?.previousElementSibling ? fieldset : (fieldset?.closest('section') ?? fieldset)
    region?.scrollIntoView({ block: 'nearest' })
  }

  /** This asks the page, since the answer just given may have brought up another question. */
  function step(by: 1 | -1): void {
    const ids = [...(form.current?.querySelectorAll('fieldset') ?? [])].map(({ id }) => id)
    flushSync(() => goTo(ids[ids.indexOf(sheet.current.id) + by] ?? sheet.current.id))
  }

  function enter(): void {
    const { questions, current } = sheet
    const next = questions.slice(questions.indexOf(current) + 1).find(isUnanswered)
    if (next && !current.open && !locked) flushSync(() => goTo(next.id))
    else form.current?.requestSubmit()
  }

  const onKey = useEffectEvent((event: KeyboardEvent): void => {
    const { key, repeat } = event
    const target = event.target as Element
    // In Chinese or Japanese, Enter first confirms the characters being composed. Safari says so only by this code.
    const composing = event.isComposing || event.keyCode === 229
    if (event.ctrlKey || event.metaKey || event.altKey || composing || document.querySelector('dialog[open]')) return
    if (key === 'Enter' && !isOwnEnter(event, target)) {
      event.preventDefault()
      if (!repeat) enter()
      return
    }
    if (key === 'Escape' && isTyping(target)) return target.closest('fieldset')?.focus({ preventScroll: true })
    const input = inputs.get(sheet.current.id)
    if (locked || isTyping(target) || (repeat && !input?.takesHeldKeys)) return
    // Fast typing must find each answer in place before the next key.
    const outcome = flushSync(() => input?.press(pressOf(event)))
    const back = !outcome && key === 'Backspace' && !repeat
    if (outcome || back) event.preventDefault()
    if (outcome === 'next' || back) step(back ? -1 : 1)
  })

  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKey(event)
    addEventListener('keydown', listener)
    return () => removeEventListener('keydown', listener)
  }, [])

  return { inputs, goTo }
}
