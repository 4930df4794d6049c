'use client'

import { Check, Copy } from 'lucide-react'
import { useRef, useState, type ReactElement } from 'react'
import { Button } from './button'

/** A value to hand on, such as a link. With `rows`, it may have several lines. */
export function CopyField(props: { label: string; value: string; copyLabel?: string; rows?: number }): ReactElement {
  const { label, value, copyLabel = 'Copy', rows } = props
  const input = useRef<HTMLInputElement & HTMLTextAreaElement>(null)
  const [copied, setCopied] = useState(false)

  async function copy(): Promise<void> {
    input.current?.select()
    // The clipboard API exists only on HTTPS and loopback; a lab's plain HTTP server needs the older way.
    if (navigator.clipboard) await navigator.clipboard.writeText(value)
    else document.execCommand('copy')
    setCopied(true)
    setTimeout(() => setCopied(false), 1500)
  }

  const field = { readOnly: true, 'aria-label': label, value }
  return (
    <div className={`flex min-w-0 gap-2 ${rows ? 'items-start' : ''}`}>
      {rows ? (
        <textarea ref={input} {...field} rows={rows} wrap="off" className="control bg-sunken min-w-0 font-mono" />
      ) : (
        <input ref={input} {...field} className="control bg-sunken min-w-0 truncate font-mono" />
      )}
      <Button onClick={copy} aria-label={`${copyLabel}: ${label}`}>
        {copied ? <Check aria-hidden /> : <Copy aria-hidden />}
        {copyLabel}
      </Button>
    </div>
  )
}
