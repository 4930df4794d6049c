import type { ComponentType } from 'react'

/** How the designer edits one kind of question. `at` is the path of what is edited. */
export interface QuestionEditor<Question, Expected> {
  blank: Question
  Settings: ComponentType<{ at: string; question: Question }>
  /** Drops what editing leaves behind. */
  tidy(question: Question): Partial<Question>
  /** The expectation that a new practice screen or check starts from. */
  anyAnswer(question: Question): Expected
  Expectation: ComponentType<{ at: string }>
}
