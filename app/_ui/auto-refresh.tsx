'use client'

import { useRouter } from 'next/navigation'
import { useEffect } from 'react'

/** Reloads the page's data while it is in view and the server answers. */
export function AutoRefresh({ seconds }: { seconds: number }): null {
  const router = useRouter()
  useEffect(() => {
    const timer = setInterval(async () => {
      if (document.hidden) return
      // A refresh that fails would replace the page with the browser's error page.
      const health = await fetch('/api/health').catch(() => null)
      if (health?.ok) router.refresh()
    }, seconds * 1000)
    return () => clearInterval(timer)
  }, [router, seconds])
  return null
}
