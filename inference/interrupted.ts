import { ParaPanelError } from '@/core/error'

/** Stops a chunk half way. It carries the results that were finished, since a service may have charged for them. */
export class Interrupted<Result> extends ParaPanelError {
  constructor(
    reason: Pick<Error, 'message'>,
    /** In the order of the inputs, with a gap for each that was not finished. */
    readonly finished: (Result | undefined)[],
  ) {
    super('unavailable', reason.message)
  }
}

/** The results that there are, each with its input's place, and the error that cut the chunk short, if one did. */
export async function finishedResults<Result>(
  work: Promise<Result[]>,
): Promise<{ finished: { at: number; result: Result }[]; interruption?: Error }> {
  const placed = (results: (Result | undefined)[]) =>
    results.flatMap((result, at) => (result === undefined ? [] : [{ at, result }]))
  try {
    return { finished: placed(await work) }
  } catch (error) {
    if (!isInterrupted<Result>(error)) throw error
    return { finished: placed(error.finished), interruption: error }
  }
}

/** Converts a chunk's results, whether it ends or is interrupted. `order` gives each new result's place among the old. */
export async function convertResults<From, To>(
  work: Promise<From[]>,
  convert: (result: From, at: number) => To,
  order?: number[],
): Promise<To[]> {
  const arrange = <Result>(results: Result[]) => order?.map((place) => results[place]) ?? results
  const results = await work.catch((error: unknown) => {
    if (!isInterrupted<From>(error)) throw error
    const finished = arrange(error.finished).map((result, at) => (result === undefined ? result : convert(result, at)))
    throw new Interrupted(error, finished)
  })
  return arrange(results).map(convert)
}

const isInterrupted = <Result>(error: unknown): error is Interrupted<Result> =>
  error instanceof ParaPanelError && 'finished' in error
