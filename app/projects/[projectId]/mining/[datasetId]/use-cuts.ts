'use client'

import { useSearchParams } from 'next/navigation'
import { useEffect, useRef, useState } from 'react'
import { formatRange, mergeCuts, parseRange, type Cut } from '@/inference/mining/cuts'

/** Browsers limit how often the address may change, and a slider changes the cuts many times a second. */
const PAUSE_MS = 350

/** The cuts on these metrics, kept in the address so that Back, a reload and a shared link all restore them. */
export function useCuts(metrics: { name: string }[]): [Cut[], (cuts: Cut[]) => void] {
  // Not from the server's props: on Back, the router shows the page as it was first rendered, before any cut.
  const ranges = useSearchParams().getAll('range')
  const [cuts, setCuts] = useState(() =>
    mergeCuts(ranges.flatMap((text) => parseRange(text) ?? [])).filter(({ metric }) =>
      metrics.some(({ name }) => name === metric),
    ),
  )
  const query = new URLSearchParams(cuts.map((cut) => ['range', formatRange(cut)])).toString()
  const written = useRef({ query, at: 0 })

  useEffect(() => {
    const { pathname } = window.location
    function write() {
      if (written.current.query === query || window.location.pathname !== pathname) return
      written.current = { query, at: Date.now() }
      window.history.replaceState(null, '', query ? `?${query}` : pathname)
    }
    const timer = setTimeout(write, written.current.at + PAUSE_MS - Date.now())
    // A click may leave the page before the pause is over.
    document.addEventListener('click', write, true)
    return () => {
      clearTimeout(timer)
      document.removeEventListener('click', write, true)
    }
  }, [query])

  return [cuts, setCuts]
}
