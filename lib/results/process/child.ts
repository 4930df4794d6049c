import { ParaPanelError } from '@/core/error'

import type { Answer, Question } from './ask'
import { keepHeapTight } from './keep-heap-tight'
import { tasks } from './tasks'

async function answer({ task, args }: Question): Promise<Answer> {
  try {
    return { result: await (tasks[task] as (...args: unknown[]) => Promise<unknown>)(...args) }
  } catch (error) {
    if (error instanceof ParaPanelError) return { refusal: { code: error.code, message: error.message } }
    return { failure: error instanceof Error ? (error.stack ?? error.message) : String(error) }
  }
}

keepHeapTight()
process.on('message', (question: Question) => void answer(question).then((reply) => process.send?.(reply)))
process.on('disconnect', () => process.exit())
