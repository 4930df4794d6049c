import type { Question } from '@/core/questions/question'
import { categoryEditor } from './category-editor'
import { comparisonEditor } from './comparison-editor'
import type { QuestionEditor } from './editor'
import { scaleEditor } from './scale-editor'
import { spansEditor } from './spans-editor'
import { textEditor } from './text-editor'

/** The editor of each kind of question. Each only ever gets questions of its own kind. */
export const editors = {
  scale: scaleEditor,
  comparison: comparisonEditor,
  category: categoryEditor,
  spans: spansEditor,
  text: textEditor,
} satisfies Record<Question['kind'], unknown> as Record<Question['kind'], QuestionEditor<Question>>
