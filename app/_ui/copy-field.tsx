'use client'

import { Check, Copy } from 'lucide-react'
import { useRef, useState, type ReactElement } from 'react'
import { Button } from './button'

/** A value to hand on, such as a link. */
export function CopyField(props: { label: string; value: string; copyLabel?: string }): ReactElement {
  const { label, value, copyLabel = 'Copy' } = props
  const input = useRef<HTMLInputElement>(null)
  const [copied, setCopied] = useState(false)

  async function copy(): Promise<void> {
    input.current?.select()
    // The clipboard API exists only on HTTPS and loopback; a lab's plain HTTP server needs the older way.
    if (navigator.clipboard) await navigator.clipboard.writeText(value)
    else document.execCommand('copy')
    setCopied(true)
    setTimeout(() => setCopied(false), 1500)
  }

  return (
    <div className="flex min-w-0 gap-2">
      <input
        ref={input}
        readOnly
        aria-label={label}
        value={value}
        className="control bg-sunken min-w-0 truncate font-mono"
      />
      <Button onClick={copy} aria-label={`${copyLabel}: ${label}`}>
        {copied ? <Check aria-hidden /> : <Copy aria-hidden />}
        {copyLabel}
      </Button>
    </div>
  )
}
