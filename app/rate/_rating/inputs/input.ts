import type { Ref } from 'react'
import type { ScreenTexts } from '@/core/questions/answers'
import type { Press } from '../keyboard-layouts'
import type { Words } from '../words'
import type { Marking } from '../marking/selection'

/** How an input takes the keys that are pressed while its question is the current one. */
export interface Keys {
  /** Says whether the key has finished the answer. Undefined leaves the key to the screen and the browser. */
  press(event: Press): 'next' | 'stay' | undefined
  /** Most inputs must not get a held key again, or it would answer one question after another. */
  takesHeldKeys?: boolean
}

export interface InputProps<Question, Answer> {
  t: Words
  /** Unique on the page. */
  name: string
  criterion: Question & { label: string }
  /** What the question is about: one output, or all of them in a comparison. */
  texts: ScreenTexts & { lang: string }
  value: Answer | undefined
  onChange: (value: Answer | undefined) => void
  /** For error spans, which are marked in the texts themselves. */
  marking?: Marking
  ref?: Ref<Keys>
}
