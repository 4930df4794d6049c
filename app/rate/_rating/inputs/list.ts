import type { Answer, Question } from '@/core/questions/question'
import type { QuestionInput } from './input'
import { scaleInput } from './scale-input'

export const inputs = { scale: scaleInput } as unknown as Record<Question['kind'], QuestionInput<Question, Answer>>
