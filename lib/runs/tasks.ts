import { cutTask } from './cut-task'
import { generateTask } from './generate-task'
import { mineTask } from './mining/mine-task'
import { scoreTask } from './score-task'
import type { Task } from './task'

// Only the worker imports this list, so that a task may bring native code along.
const tasks: Task[] = [cutTask, generateTask, mineTask, scoreTask]

export function findTask(name: string): Task {
  const task = tasks.find((candidate) => candidate.name === name)
  if (!task) throw new Error(`There is no task "${name}".`)
  return task
}
