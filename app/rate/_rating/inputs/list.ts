import type { ComponentType } from 'react'
import type { Answer, Question } from '@/core/questions/question'
import { CategoryInput } from './category-input'
import { ComparisonInput } from './comparison-input'
import type { InputProps } from './input'
import type { Ranks } from './ranks'
import { ScaleInput } from './scale-input'
import { SpansInput } from './spans-input'
import { TextInput } from './text-input'

/** What an input holds: one output's answer, or a comparison's ranks of all outputs. */
export type InputValue = Answer | Ranks

export type AnyInputProps = InputProps<Question, InputValue>

/** The input of each kind of question. Each only ever gets questions of its own kind. */
export const inputs = {
  scale: ScaleInput,
  category: CategoryInput,
  comparison: ComparisonInput,
  spans: SpansInput,
  text: TextInput,
} satisfies Record<Question['kind'], unknown> as Record<Question['kind'], ComponentType<AnyInputProps>>
