'use client'

import { useEffect, type ReactElement } from 'react'
import { useRememberedWords } from './_rating/remembered-words'
import { backOff } from './_rating/retry'
import { Stop } from './_rating/stop'
import { wordsOf } from './_rating/words'

/** The server could not make a rater's page. Raters have nobody to ask, so it loads again by itself. */
export default function RatingError(): ReactElement {
  const t = useRememberedWords() ?? wordsOf({ language: 'en' })
  useEffect(() => void backOff(Infinity).then(() => location.reload()), [])
  return (
    <main lang={t.lang} dir={t.dir} className="flex min-h-dvh">
      <Stop t={t} state="unreachable" Heading="h1" />
    </main>
  )
}
