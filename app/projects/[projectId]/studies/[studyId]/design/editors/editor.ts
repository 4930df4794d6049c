import type { ComponentType } from 'react'
import type { ExpectedAnswer } from '@/core/questions/expected'
import type { Texts } from '@/core/questions/kind'

export interface SettingsProps<Question> {
  /** The path of what is edited. */
  at: string
  question: Question
}

export interface ExpectationProps<Question> extends SettingsProps<Question> {
  expected: ExpectedAnswer
  /** Those of the practice screen or check. The condition of a dependent question has none. */
  texts?: Texts
}

/** How the designer edits one kind of question. */
export interface QuestionEditor<Question> {
  /** The kind's name in the list of kinds. */
  title: string
  blank: Question
  Settings: ComponentType<SettingsProps<Question>>
  /** Settings that few studies need, which are folded away unless one of these fields is set. */
  more?: { fields: string[]; Settings: ComponentType<SettingsProps<Question>> }
  /** Drops what editing leaves behind. */
  tidy?(question: Question): Partial<Question>
  /** What a new expected answer or condition starts from. */
  firstExpected(question: Question): ExpectedAnswer
  Expectation: ComponentType<ExpectationProps<Question>>
}
