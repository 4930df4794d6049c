'use client'

import { clsx } from 'clsx'
import { ChevronDown, ChevronUp } from 'lucide-react'
import { useEffect, useRef, useState, type ReactElement, type ReactNode } from 'react'
import type { Words } from './words'

interface PinnedSourceProps {
  t: Words
  /** Leaves room for questions below it, and keeps them in place while sources are short. */
  low?: boolean
  children: ReactNode
}

/** The source, kept in view beside or above several outputs. If it does not fit, it says so and can be unfolded. */
export function PinnedSource({ t, low, children }: PinnedSourceProps): ReactElement {
  const box = useRef<HTMLElement>(null)
  const [cutOff, setCutOff] = useState(false)
  const [unfolded, setUnfolded] = useState(false)
  useEffect(() => {
    const section = box.current as HTMLElement
    const observer = new ResizeObserver(() => setCutOff(section.scrollHeight > section.clientHeight))
    observer.observe(section)
    return () => observer.disconnect()
  }, [])
  const Icon = unfolded ? ChevronUp : ChevronDown
  return (
    <div
      className={clsx(
        'bg-sunken sticky top-1 z-10 min-w-0 self-start rounded-xl border max-lg:shadow-md',
        low ? 'lg:static' : 'lg:top-6',
      )}
    >
      <section
        ref={box}
        aria-label={t.original}
        tabIndex={0}
        className={clsx(
          'overflow-y-auto rounded-xl p-4 sm:p-5',
          low ? 'lg:max-h-[40dvh] lg:min-h-44' : 'lg:max-h-[75dvh]',
          unfolded ? 'max-h-[70dvh]' : 'max-h-[26dvh]',
        )}
      >
        {children}
      </section>
      {(cutOff || unfolded) && (
        <button
          type="button"
          aria-expanded={unfolded}
          onClick={() => setUnfolded(!unfolded)}
          className="text-accent flex min-h-9 w-full items-center justify-center gap-1 border-t text-sm font-medium lg:hidden"
        >
          <Icon className="size-4" aria-hidden />
          {unfolded ? t.showLess : t.showMore}
        </button>
      )}
      {cutOff && (
        <p className={clsx('text-muted border-t py-1.5 text-center text-xs', !unfolded && 'max-lg:hidden')}>
          {t.scrollForMore}
        </p>
      )}
    </div>
  )
}
