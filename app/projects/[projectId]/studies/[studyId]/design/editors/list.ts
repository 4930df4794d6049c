import type { ScaleQuestion } from '@/core/questions/scale'
import type { Expected } from '@/core/questions/question'
import type { QuestionEditor } from './editor'
import { scaleEditor } from './scale-editor'

export const editors: Record<ScaleQuestion['kind'], QuestionEditor<ScaleQuestion, Omit<Expected, 'criterion'>>> = {
  scale: scaleEditor,
}
