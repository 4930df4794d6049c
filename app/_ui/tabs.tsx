'use client'

import { clsx } from 'clsx'
import Link from 'next/link'
import { usePathname } from 'next/navigation'
import { useEffect, useRef, type ReactElement } from 'react'

interface TabsProps {
  label: string
  /** `also` is another address whose pages belong to the tab. */
  tabs: { href: string; label: string; also?: string }[]
  /** The `href` of the current tab. By default, the longest one that the address starts with. */
  current?: string
  className?: string
}

/** Links between sibling pages. */
export function Tabs({ label, tabs, current, className }: TabsProps): ReactElement {
  const path = `${usePathname()}/`
  const owner = tabs.find(({ also }) => also && path.startsWith(`${also}/`))
  const prefixes = tabs.map(({ href }) => href).filter((href) => path.startsWith(`${href}/`))
  const active = current ?? owner?.href ?? prefixes.sort().at(-1)
  const bar = useRef<HTMLElement>(null)
  useEffect(() => {
    const tab = bar.current?.querySelector<HTMLElement>('[aria-current]')
    if (tab) bar.current?.scrollTo({ left: tab.offsetLeft + tab.offsetWidth / 2 - bar.current.clientWidth / 2 })
  }, [active])
  return (
    <nav ref={bar} aria-label={label} className={clsx('relative flex gap-x-5 overflow-x-auto', className)}>
      {tabs.map(({ href, label }) => (
        <Link
          key={href}
          href={href}
          aria-current={href === active ? 'page' : undefined}
          className={clsx(
            'border-b-2 py-2.5 text-sm font-medium whitespace-nowrap -outline-offset-2',
            href === active ? 'border-accent' : 'text-muted hover:text-ink border-transparent',
          )}
        >
          {label}
        </Link>
      ))}
    </nav>
  )
}
