import type { ScaleQuestion } from '@/core/questions/scale'
import type { Answer } from '@/core/questions/question'
import type { QuestionInput } from './input'
import { scaleInput } from './scale-input'

export const inputs: Record<ScaleQuestion['kind'], QuestionInput<ScaleQuestion, Answer>> = { scale: scaleInput }
