import { AsyncLocalStorage } from 'node:async_hooks'
import { singleton } from './singleton'

// Next.js tells a page nothing of its connection, so the signal travels beside the calls and not through them.
const signals = singleton('abandonment', () => new AsyncLocalStorage<AbortSignal>())

/** Runs `work` for someone who may give up on it. The web server does so for every request. */
export const abandonable = <Result>(signal: AbortSignal, work: () => Result): Result => signals.run(signal, work)

/** Aborts when nobody waits for the current work any more. Only work that changes nothing should heed it. */
export const abandonment = (): AbortSignal | undefined => signals.getStore()
