'use client'

import { usePathname } from 'next/navigation'
import { useEffect, useMemo, useSyncExternalStore } from 'react'
import { keep, kept } from '../../_ui/browser-store'
import { raterKeyOf } from './use-rating'
import { wordsOf, type Spoken, type Words } from './words'

// When a link is revoked or the server fails, nothing says which study the page was for. The browser remembers.

function useKey(): string | undefined {
  const token = /^\/rate\/(?:join\/)?([^/]+)/.exec(usePathname())?.[1]
  return token && raterKeyOf('words', token)
}

export function useRememberWords({ language, translation }: Spoken): void {
  const key = useKey()
  useEffect(() => {
    if (key && (translation || language !== 'en')) keep(key, { language, translation })
  }, [key, language, translation])
}

const neverChanges = () => (): void => {}

/** The words in which this browser last showed the link, unless they were the built-in English. */
export function useRememberedWords(): Words | undefined {
  const key = useKey()
  const inBrowser = useSyncExternalStore(
    neverChanges,
    () => true,
    () => false,
  )
  return useMemo(() => (inBrowser && key ? kept<Spoken>(key).map(wordsOf)[0] : undefined), [inBrowser, key])
}
