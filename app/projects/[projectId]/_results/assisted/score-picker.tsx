'use client'

import { useRouter } from 'next/navigation'
import { useState, useTransition, type ReactElement } from 'react'
import { Button } from '@/app/_ui/button'
import { Checkbox } from '@/app/_ui/field'

interface ScorePickerProps {
  scores: { name: string; label: string }[]
  chosen: string[]
  /** Those that the design named before the launch. */
  planned: string[]
  most: number
  /** The page's address without a choice. */
  href: string
}

/** Chooses the assisting scores, which live in the address. */
export function ScorePicker({ scores, chosen, planned, most, href }: ScorePickerProps): ReactElement {
  const router = useRouter()
  const [ticked, setTicked] = useState(chosen)
  const [busy, start] = useTransition()
  const use = () => {
    // A blank name says that none should assist, not even those of the design.
    const choice = new URLSearchParams((ticked.length > 0 ? ticked : [' ']).map((name) => ['assist', name]))
    start(() => router.push(`${href}${href.includes('?') ? '&' : '?'}${choice}`, { scroll: false }))
  }
  return (
    <fieldset className="min-w-0 space-y-3">
      <legend className="sr-only">Assisting scores</legend>
      <div className="grid gap-x-6 gap-y-1 sm:grid-cols-2 lg:grid-cols-4">
        {scores.map(({ name, label }) => (
          <Checkbox
            key={name}
            label={label}
            hint={planned.includes(name) ? 'Named before the launch' : undefined}
            checked={ticked.includes(name)}
            disabled={ticked.length >= most && !ticked.includes(name)}
            onChange={({ target }) =>
              setTicked(target.checked ? [...ticked, name] : ticked.filter((each) => each !== name))
            }
          />
        ))}
      </div>
      <Button size="small" disabled={busy} onClick={use}>
        {busy ? 'Estimating…' : 'Use these scores'}
      </Button>
    </fieldset>
  )
}
