import type { Answer, Question } from '@/core/questions/question'
import type { QuestionInput } from './input'
import { scaleInput } from './scale-input'

export const inputs: Record<Question['kind'], QuestionInput<Question, Answer>> = { scale: scaleInput }
