import { fork } from 'node:child_process'
import { stripVTControlCharacters } from 'node:util'

const LIMIT_MINUTES = 5

export type Apart<Answer> = { printed: string } & ({ answer: Answer } | { answer?: undefined; ending: string })

/**
 * Runs a file in a process of its own, and gives the last message that it sent. A graphics driver that crashes or
 * hangs then takes only that process with it, and what native code prints can be read.
 */
export function runApart<Answer>(file: string, args: string[], signal?: AbortSignal): Promise<Apart<Answer>> {
  return new Promise((resolve, reject) => {
    const child = fork(file, args, {
      execArgv: file.endsWith('.ts') ? ['--import', import.meta.resolve('tsx')] : [],
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
      serialization: 'advanced',
      timeout: LIMIT_MINUTES * 60_000,
      killSignal: 'SIGKILL',
      signal,
    })
    let answer: Answer | undefined
    let output = ''
    child.stderr!.on('data', (chunk) => (output += chunk))
    child.on('message', (message) => (answer = message as Answer))
    child.on('error', reject)
    child.on('close', (code, killedBy) => {
      const printed = stripVTControlCharacters(output)
      const ending = child.killed
        ? `gave no answer in ${LIMIT_MINUTES} minutes`
        : `ended with ${killedBy ?? `code ${code}`}`
      resolve(answer === undefined ? { printed, ending } : { printed, answer })
    })
  })
}
