'use client'

import { ArrowDown, ArrowUp } from 'lucide-react'
import type { ReactElement } from 'react'
import { Button } from '@/app/_ui/button'
import { Checkbox } from '@/app/_ui/field'
import type { Choice } from '@/lib/reports/lay-out-table'

interface OrderedChoicesProps {
  legend: string
  choices: Choice[]
  /** The names that are ticked, in their order. At least one stays. */
  chosen: string[]
  onChange: (chosen: string[]) => void
}

/** A list to tick and to put in order. What is not ticked comes last. */
export function OrderedChoices({ legend, choices, chosen, onChange }: OrderedChoicesProps): ReactElement {
  const labels = new Map(choices.map(({ name, label }) => [name, label]))
  const names = [...new Set([...chosen, ...labels.keys()])]
  const toggle = (name: string) =>
    onChange(chosen.includes(name) ? chosen.filter((other) => other !== name) : [...chosen, name])
  const move = (at: number, to: number) => onChange(chosen.with(at, chosen[to]).with(to, chosen[at]))
  return (
    <fieldset className="min-w-0">
      <legend className="mb-1 text-sm font-medium">{legend}</legend>
      <ul className="max-h-64 overflow-y-auto rounded-lg border py-1 pr-1 pl-3">
        {names.map((name, at) => (
          <li key={name} className="flex min-h-8 items-center">
            <Checkbox
              className="min-w-0 flex-1"
              label={labels.get(name)}
              checked={at < chosen.length}
              disabled={chosen.length === 1 && at === 0}
              onChange={() => toggle(name)}
            />
            {at < chosen.length &&
              [at - 1, at + 1].map((to, down) => {
                // A disabled button would lose the keyboard's focus when its row reaches the end.
                const isAtEnd = to < 0 || to >= chosen.length
                return (
                  <Button
                    key={down}
                    variant="quiet"
                    size="small"
                    className="px-2! aria-disabled:opacity-30"
                    aria-label={`Move ${labels.get(name)} ${down ? 'down' : 'up'}`}
                    aria-disabled={isAtEnd}
                    onClick={() => isAtEnd || move(at, to)}
                  >
                    {down ? <ArrowDown aria-hidden /> : <ArrowUp aria-hidden />}
                  </Button>
                )
              })}
          </li>
        ))}
      </ul>
    </fieldset>
  )
}
