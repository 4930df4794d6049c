import type { ApiError } from '../../_ui/call-api'

/** A request that has had no answer for this long counts as lost. */
export const TIMEOUT_MS = 20_000

/** Whether the same request may succeed later. */
export const mayPass = ({ status }: ApiError): boolean => status === 0 || status === 429 || status >= 500

/** Waits longer after each failure, or until the network returns. Chance keeps a crowd from coming back all at once. */
export const backOff = (failures: number): Promise<void> =>
  new Promise((resolve) => {
    const stop = new AbortController()
    const wake = (): void => resolve(stop.abort())
    addEventListener('online', wake, { signal: stop.signal })
    setTimeout(wake, Math.min(8000, 500 * 2 ** failures) * (0.5 + Math.random()))
  })
