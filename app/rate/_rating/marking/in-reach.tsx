'use client'

import { clsx } from 'clsx'
import { useEffect, useRef, useState, type ReactElement, type ReactNode } from 'react'

/** The room that the bar with Submit takes at the foot of the window. */
const BAR_PX = 72

/** Scrolls a word that was just selected out from under the floating buttons. */
export function uncover(word: Element): void {
  requestAnimationFrame(() => {
    const top = document.querySelector('[data-floats]')?.getBoundingClientRect().top ?? Infinity
    const { bottom, height } = word.getBoundingClientRect()
    // One more line stays free, since the error may go on there.
    if (bottom + height > top) scrollBy({ top: bottom + 2 * height - top, behavior: 'smooth' })
  })
}

/** Buttons that stay in their place, unless they are `needed` while a long text has pushed that out of view. */
export function InReach({ needed, children }: { needed: boolean; children: ReactNode }): ReactElement {
  const place = useRef<HTMLDivElement>(null)
  const [outOfView, setOutOfView] = useState(false)
  useEffect(() => {
    const observer = new IntersectionObserver(
      (entries) => setOutOfView(entries[entries.length - 1].intersectionRatio < 0.9),
      { threshold: 0.9, rootMargin: `0px 0px -${BAR_PX}px` },
    )
    observer.observe(place.current as HTMLElement)
    return () => observer.disconnect()
  }, [])
  const floats = needed && outOfView
  return (
    <>
      <div ref={place} className={clsx(floats && 'invisible')}>
        {children}
      </div>
      {floats && (
        <div
          data-floats
          className="bg-surface border-accent fixed inset-x-2 bottom-2 z-30 mx-auto max-h-[42dvh] max-w-2xl overflow-y-auto rounded-xl border p-2 shadow-xl"
        >
          {children}
        </div>
      )}
    </>
  )
}
