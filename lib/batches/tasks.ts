import { cutTask } from './cut-task'
import { generateTask } from './generate-task'
import { collectTask } from './mining/collect-task'
import { embedTask } from './mining/embed-task'
import { searchTask } from './mining/search-task'
import { storeTask } from './mining/store-task'
import { scoreSourcesTask, scoreTask } from './score-task'
import type { Task } from './task'

// Only the worker imports this list, so that a task may bring native code along.
const tasks: Task[] = [
  cutTask,
  generateTask,
  collectTask,
  embedTask,
  searchTask,
  storeTask,
  scoreTask,
  scoreSourcesTask,
]

export function findTask(name: string): Task {
  const task = tasks.find((candidate) => candidate.name === name)
  if (!task) throw new Error(`There is no task "${name}".`)
  return task
}
