import { useState, type ReactElement } from 'react'
import { Input, Select } from '@/app/_ui/field'
import { duration } from '@/app/_ui/format'
import { Stats } from '@/app/_ui/stats'
import type { Plan } from '@/lib/results/plan-study'
import { optionOf } from '@/lib/results/propose-design'
import { fixed, listOf, percent } from '@/lib/stats/format'

/** A detectable difference and its unit, in words. */
export function detectableIn(
  { kind, scale }: Plan['criteria'][number],
  difference: number | null,
): { value: string; note: string } {
  if (difference === null || difference > scale[1] - scale[0])
    return { value: 'none', note: 'too few sources to find any' }
  if (kind === 'comparison')
    return { value: `${fixed(difference, 0)}%`, note: 'percent of wins less percent of losses' }
  return { value: fixed(difference), note: kind === 'spans' ? 'penalty per text' : `points on ${scale.join(' to ')}` }
}

function basisOf({ criteria, pilot, timeMeasured, systems, share }: Plan): string {
  const assumed = criteria.filter(({ measured }) => !measured).map(({ label }) => label)
  const rated = `the ${pilot?.simulated ? 'simulated ' : ''}ratings of “${pilot?.name}”`
  const spread =
    criteria.length === 0
      ? 'What a study can detect is worked out for scales and comparisons, and with a pilot for error spans.'
      : assumed.length === criteria.length
        ? 'This assumes that ratings vary as in two published studies. A pilot of five sources or more, with the same criteria, replaces the assumption.'
        : `This goes by ${rated}${assumed.length > 0 ? `, and by published studies for ${listOf(assumed)}` : ''}.`
  const time = timeMeasured
    ? 'The time follows the pace of its raters.'
    : 'The time is a rule of thumb, from the length of the texts and the number of questions.'
  const pairs = criteria.some(({ kind }) => kind === 'comparison')
    ? ' A comparison’s figure is for two systems that meet once on every source.'
    : ''
  const lean = share < 1 ? ` Only ${percent(share)} of the sources get several raters.` : ''
  return `${spread} ${time}${lean}${pairs}${systems < 2 ? ' With one system, the figure is for a second one rated on the same sources.' : ''}`
}

export function WhatIf({
  plan,
  studyId,
  pilotId,
  onPilot,
}: {
  plan: Plan
  studyId: string
  pilotId: string
  onPilot: (id: string) => void
}): ReactElement {
  const [typed, setTyped] = useState({ sources: String(plan.sources), ratersPerItem: String(plan.ratersPerItem) })
  const [sources, ratersPerItem] = [typed.sources, typed.ratersPerItem].map((text) =>
    Math.min(1e6, Math.max(1, Math.floor(Number(text)) || 1)),
  )
  const { seconds, detectable } = optionOf(plan, { ...plan, sources, ratersPerItem })
  const others = plan.pilots.filter(({ id }) => id !== studyId)
  const field = (name: keyof typeof typed, label: string) => (
    <Input
      type="number"
      min={1}
      label={label}
      value={typed[name]}
      onChange={({ target }) => setTyped({ ...typed, [name]: target.value })}
    />
  )
  const differences = plan.criteria.map((criterion, at) => ({
    label: criterion.label,
    ...detectableIn(criterion, detectable[at]),
  }))
  return (
    <div className="space-y-5">
      <div aria-live="polite">
        <Stats
          items={[...differences, { label: 'Rating time', value: duration(seconds), note: 'for all raters together' }]}
        />
      </div>
      <div className="grid grid-cols-2 gap-4 sm:max-w-2xl sm:grid-cols-3">
        {field('sources', 'With this many sources')}
        {field('ratersPerItem', 'And ratings per text')}
        {others.length > 0 && (
          <Select
            className="max-sm:col-span-2"
            label="Pilot"
            value={pilotId}
            onChange={({ target }) => onPilot(target.value)}
          >
            <option value={studyId}>{others.length < plan.pilots.length ? 'This study so far' : 'None'}</option>
            {others.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </Select>
        )}
      </div>
      <p className="text-muted max-w-prose text-xs">{basisOf(plan)}</p>
    </div>
  )
}
