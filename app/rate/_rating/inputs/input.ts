import type { ComponentType } from 'react'
import type { Words } from '../words'

export interface InputProps<Question, Answer> {
  t: Words
  /** Unique on the page. */
  name: string
  criterion: Question & { label: string }
  value: Answer | undefined
  onChange: (value: Answer | undefined) => void
}

/** How raters answer one kind of question. */
export interface QuestionInput<Question, Answer> {
  Input: ComponentType<InputProps<Question, Answer>>
  /** The answers that a single key gives, each with its key. A minus sign may come before the key, as in `-2`. */
  keys(question: Question): Map<Answer, string>
}
