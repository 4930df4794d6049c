import { ParaPanelError } from '@/core/error'
import { Interrupted } from './interrupted'

/** How the note begins for a text that crashed a method. Unlike other failures, a second try may succeed. */
export const UNEXPECTED = 'Unexpected error:'

/**
 * Does the work on a whole chunk. If that crashes, it tries the inputs one at a time, so that only the text that caused
 * the crash fails. An error meant for the user, such as a missing model, concerns every text and is passed on, and so
 * is any error once `signal` has fired.
 */
export async function isolateFailures<Input, Result>(
  inputs: Input[],
  work: (inputs: Input[]) => Promise<Result[]>,
  failed: (note: string) => Result,
  signal?: AbortSignal,
): Promise<Result[]> {
  async function attempt(some: Input[]): Promise<Result[] | string> {
    try {
      return await work(some)
    } catch (error) {
      if (error instanceof ParaPanelError || signal?.aborted) throw error
      return `${UNEXPECTED} ${(error as Error).message}`
    }
  }
  if (inputs.length === 0) return []
  const together = await attempt(inputs)
  if (typeof together !== 'string') return together
  if (inputs.length === 1) return [failed(together)]
  const alone: (Result[] | string)[] = []
  const results = () => alone.map((result) => (typeof result === 'string' ? failed(result) : result[0]))
  for (const input of inputs) {
    try {
      alone.push(await attempt([input]))
    } catch (error) {
      throw signal?.aborted ? new Interrupted(error as Error, results()) : error
    }
  }
  // When every text fails, the fault lies with the method or the machine, and later chunks would fail too.
  if (alone.every((result) => typeof result === 'string')) throw new ParaPanelError('unavailable', together)
  return results()
}
