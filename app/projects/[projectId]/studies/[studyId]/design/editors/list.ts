import type { Expected, Question } from '@/core/questions/question'
import type { QuestionEditor } from './editor'
import { scaleEditor } from './scale-editor'

export const editors = { scale: scaleEditor } as unknown as Record<
  Question['kind'],
  QuestionEditor<Question, Omit<Expected, 'criterion'>>
>
