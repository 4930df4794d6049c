'use client'

import { BookOpen } from 'lucide-react'
import { useEffect, useState, type ReactElement, type ReactNode } from 'react'
import type { Briefing } from '@/lib/studies/screen'
import { Button } from '../../_ui/button'
import { Dialog } from '../../_ui/dialog'
import { Markdown } from '../../_ui/markdown'
import { useRememberWords } from './remembered-words'
import { wordsOf, type Spoken } from './words'

interface FrameProps {
  briefing: Spoken & Pick<Briefing, 'title'> & Partial<Pick<Briefing, 'guidelines'>>
  controls?: ReactNode
  banner?: ReactNode
  children?: ReactNode
}

/** What surrounds every page that a rater sees. */
export function Frame({ briefing, controls, banner, children }: FrameProps): ReactElement {
  const { title, guidelines } = briefing
  const t = wordsOf(briefing)
  const { lang, dir } = t
  useRememberWords(briefing)
  const [reading, setReading] = useState(false)
  useEffect(() => {
    const root = document.documentElement
    const before = { lang: root.lang, dir: root.dir }
    Object.assign(root, { lang, dir })
    return () => void Object.assign(root, before)
  }, [lang, dir])
  return (
    <div lang={lang} dir={dir} className="flex min-h-dvh flex-col">
      <header className="bg-surface border-b">
        <div className="mx-auto flex h-13 max-w-6xl items-center gap-1 px-3 sm:px-6">
          <div className="flex min-w-0 flex-1">
            <h1 dir="auto" className="truncate font-semibold tracking-tight">
              {title}
            </h1>
          </div>
          {guidelines && (
            <Button variant="quiet" size="small" onClick={() => setReading(true)}>
              <BookOpen aria-hidden />
              <span className="max-sm:sr-only">{t.guidelines}</span>
            </Button>
          )}
          {controls}
        </div>
        {banner}
      </header>
      <main className="flex flex-1 flex-col">{children}</main>
      {reading && (
        <Dialog wide title={t.guidelines} closeLabel={t.close} onClose={() => setReading(false)}>
          <Markdown>{guidelines ?? ''}</Markdown>
        </Dialog>
      )}
    </div>
  )
}
