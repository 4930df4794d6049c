'use client'

import { useEffect, useRef } from 'react'

/** Longer than this without a sign of life is a break, not reading. */
const IDLE_MS = 90_000

/** Returns a reader of the milliseconds since mounting, without breaks and without time in another tab. */
export function useActiveTime(): () => number {
  const read = useRef<() => number>(() => 0)
  useEffect(() => {
    let total = 0
    let last = performance.now()
    let visible = !document.hidden
    const tick = (): number => {
      const now = performance.now()
      if (visible) total += Math.min(now - last, IDLE_MS)
      last = now
      visible = !document.hidden
      return Math.round(total)
    }
    read.current = tick
    const stop = new AbortController()
    for (const event of ['keydown', 'pointerdown', 'pointermove', 'scroll', 'visibilitychange']) {
      document.addEventListener(event, tick, { passive: true, capture: true, signal: stop.signal })
    }
    return () => stop.abort()
  }, [])
  return () => read.current()
}
