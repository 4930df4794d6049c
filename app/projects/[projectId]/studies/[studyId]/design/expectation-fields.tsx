import type { ReactElement } from 'react'
import type { Question } from '@/core/questions/question'
import type { ExpectationProps } from './editors/editor'
import { editors } from './editors/list'

/** The fields that say which answers to a question are meant, as its kind asks for them. */
export function ExpectationFields(props: ExpectationProps<Question>): ReactElement {
  const { Expectation } = editors[props.question.kind]
  return <Expectation {...props} />
}
