'use client'

import { clsx } from 'clsx'
import { Plus } from 'lucide-react'
import type { ReactElement } from 'react'
import { Button } from '@/app/_ui/button'
import { Checkbox, Input } from '@/app/_ui/field'
import type { Methods } from '@/lib/batches/list-methods'
import { hasOptions, OptionFields, type OptionValues } from '../_form/option-fields'

export interface SystemChoice {
  /** Tells two variants of one generator apart while they are edited. */
  key: number
  generator: string
  name?: string
  options: OptionValues
}

interface SystemPickerProps {
  methods: Methods
  value: SystemChoice[]
  onChange: (systems: SystemChoice[]) => void
  errorAt: (path: string) => string | undefined
}

export function SystemPicker({ methods, value, onChange, errorAt }: SystemPickerProps): ReactElement {
  const add = (generator: string, options: OptionValues = {}) =>
    onChange([...value, { key: Math.max(0, ...value.map(({ key }) => key)) + 1, generator, options }])
  return (
    <div className="space-y-4">
      <div className="grid gap-3 sm:grid-cols-2 lg:grid-cols-3">
        {methods.generators.map(({ name, label, description, needs }) => {
          const checked = value.some(({ generator }) => generator === name)
          // Without an endpoint, a chat model can only run here.
          const options = needs === 'service' && methods.endpoints.length === 0 ? { local: true } : {}
          return (
            <Checkbox
              key={name}
              label={<span className="font-medium after:absolute after:inset-0">{label}</span>}
              hint={description}
              className={clsx(
                'relative rounded-lg border p-3 [&_input]:relative [&_input]:z-10',
                checked && 'border-accent bg-accent-soft/50',
              )}
              checked={checked}
              onChange={() =>
                checked ? onChange(value.filter(({ generator }) => generator !== name)) : add(name, options)
              }
            />
          )
        })}
      </div>
      {value.map((system, at) => {
        const generator = methods.generators.find(({ name }) => name === system.generator)
        if (!generator) return null
        const change = (part: Partial<SystemChoice>) => onChange(value.with(at, { ...system, ...part }))
        const changed = Object.entries(system.options).filter(([, option]) => option !== undefined)
        const problem = (path: string) => errorAt(`systems.${at}.${path}`)
        const faulty = problem('name') ?? changed.find(([name]) => problem(`options.${name}`))
        return (
          <details key={system.key} className="rounded-lg border" open={Boolean(faulty) || undefined}>
            <summary className="truncate px-4 py-2.5 text-sm">
              <span className="font-medium">{system.name ?? generator.label}</span>
              <span className="text-muted">
                {' '}
                · {changed.map(([name, option]) => `${name}: ${option}`).join(', ') || 'default settings'}
              </span>
            </summary>
            <div className="space-y-4 border-t p-4">
              <Input
                label="System name"
                className="max-w-xs"
                placeholder={generator.name}
                error={problem('name')}
                value={system.name ?? ''}
                onChange={({ target }) => change({ name: target.value || undefined })}
              />
              <OptionFields
                schema={generator.options}
                values={system.options}
                errorAt={(name) => problem(`options.${name}`)}
                onChange={(options) => change({ options })}
              />
              <div className="flex flex-wrap gap-2">
                {hasOptions(generator.options) && (
                  <Button size="small" onClick={() => add(generator.name, system.options)}>
                    <Plus aria-hidden />
                    Add a variant to compare
                  </Button>
                )}
                <Button size="small" variant="quiet" onClick={() => onChange(value.toSpliced(at, 1))}>
                  Remove
                </Button>
              </div>
            </div>
          </details>
        )
      })}
    </div>
  )
}
