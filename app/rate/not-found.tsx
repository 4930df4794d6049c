'use client'

import type { ReactElement } from 'react'
import { de } from '@/core/words/de'
import { en } from '@/core/words/en'
import { Centered } from '../_ui/centered'
import { useRememberedWords } from './_rating/remembered-words'
import { Stop } from './_rating/stop'

/** Without a valid link, the study's language is unknown, unless the link has worked in this browser. */
export default function InvalidLink(): ReactElement {
  const t = useRememberedWords()
  if (t)
    return (
      <main lang={t.lang} dir={t.dir} className="flex min-h-dvh">
        <title>{t['stops.invalid.title']}</title>
        <Stop t={t} state="invalid" Heading="h1" />
      </main>
    )
  return (
    <Centered title={en['stops.invalid.title']}>
      <p className="text-sm">{en['stops.invalid.text']}</p>
      <p lang="de" className="text-muted text-sm">
        {[de['stops.invalid.title'], de['stops.invalid.text']].join('. ')}
      </p>
    </Centered>
  )
}
