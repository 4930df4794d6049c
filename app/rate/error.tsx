'use client'

import { useEffect, type ReactElement } from 'react'
import { backOff } from './_rating/retry'
import { Stop } from './_rating/stop'
import { wordsOf } from './_rating/words'

/** The server could not make a rater's page. Raters have nobody to ask, so it loads again by itself. */
export default function RatingError(): ReactElement {
  useEffect(() => void backOff(Infinity).then(() => location.reload()), [])
  return (
    <main className="flex min-h-dvh">
      <Stop t={wordsOf({ language: 'en' })} state="unreachable" />
    </main>
  )
}
