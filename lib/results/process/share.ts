import { abandonable, abandonment } from '../../abandonment'

export interface SharedWork<Result> {
  result: Promise<Result>
  waiting: number
  controller: AbortController
}

/** Joins the work under a key, or starts it. It is abandoned only when all who joined it have given up. */
export async function share<Result>(
  running: Map<string, SharedWork<Result>>,
  key: string,
  start: () => Promise<Result>,
): Promise<Result> {
  const forget = () => running.get(key) === work && running.delete(key)
  const begin = (controller: AbortController) => ({
    controller,
    waiting: 0,
    result: abandonable(controller.signal, start).finally(forget),
  })
  const work: SharedWork<Result> = running.get(key) ?? begin(new AbortController())
  running.set(key, work)
  work.waiting++

  const leave = () => {
    if (--work.waiting > 0) return
    forget()
    work.controller.abort()
  }
  const signal = abandonment()
  if (signal?.aborted) leave()
  signal?.addEventListener('abort', leave)
  return work.result.finally(() => signal?.removeEventListener('abort', leave))
}
