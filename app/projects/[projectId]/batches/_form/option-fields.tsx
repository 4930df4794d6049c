'use client'

import type { ReactElement } from 'react'
import { Checkbox, Input, Select, Textarea } from '@/app/_ui/field'
import { optionApplies } from '@/inference/option-applies'
import type { OptionsSchema } from '@/lib/batches/list-methods'

/** Only the options that the user has set. The server fills in the defaults. */
export type OptionValues = Record<string, unknown>

interface OptionFieldsProps {
  schema: OptionsSchema
  values: OptionValues
  onChange: (values: OptionValues) => void
  errorAt?: (name: string) => string | undefined
}

type Option = OptionsSchema & { advanced?: boolean; multiline?: boolean }

export const hasOptions = (schema: OptionsSchema): boolean => Object.keys(schema.properties ?? {}).length > 0

/** A control for each option of a generator, a metric or mining, derived from its schema. */
export function OptionFields({ schema, values, onChange, errorAt }: OptionFieldsProps): ReactElement {
  const all = (schema.properties ?? {}) as Record<string, Option>
  const options = Object.entries(all).filter(([name]) => optionApplies(name, all, values))
  const advanced = options.filter(([, option]) => option.advanced)
  const grid = (some: typeof options) => (
    <div className="grid gap-4 empty:hidden sm:grid-cols-2 lg:grid-cols-3">
      {some.map(([name, option]) => (
        <OptionField
          key={name}
          name={name}
          option={option}
          value={values[name]}
          error={errorAt?.(name)}
          onChange={(value) => onChange({ ...values, [name]: value })}
        />
      ))}
    </div>
  )
  return (
    <div className="space-y-4">
      {grid(options.filter(([, option]) => !option.advanced))}
      {advanced.length > 0 && (
        <details open={advanced.some(([name]) => errorAt?.(name)) || undefined}>
          <summary className="text-muted text-sm font-medium">More options</summary>
          <div className="mt-3">{grid(advanced)}</div>
        </details>
      )}
    </div>
  )
}

interface OptionFieldProps {
  name: string
  option: Option
  value: unknown
  error?: string
  onChange: (value: unknown) => void
}

function OptionField({ name, option, value, error, onChange }: OptionFieldProps): ReactElement {
  const label =
    option.title ??
    name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`).replace(/^./, (letter) => letter.toUpperCase())
  const common = { label, hint: option.description, error }
  const shown = value ?? option.default
  if (option.type === 'boolean') {
    return <Checkbox {...common} checked={Boolean(shown)} onChange={({ target }) => onChange(target.checked)} />
  }
  if (option.enum) {
    const choices = option.enum
    return (
      <Select
        {...common}
        value={String(shown ?? '')}
        onChange={({ target }) => onChange(choices.find((choice) => String(choice) === target.value))}
      >
        {option.default === undefined && <option value="">Automatic</option>}
        {choices.map((choice) => (
          <option key={String(choice)}>{String(choice)}</option>
        ))}
      </Select>
    )
  }
  // An emptied field means the default again, which then shows as its placeholder.
  const isList = option.type === 'array'
  const asText = (some: unknown) => [some ?? []].flat().join('\n')
  const text = { ...common, defaultValue: asText(shown), placeholder: asText(option.default) || 'Automatic' }
  if (option.type === 'number' || option.type === 'integer') {
    const step = option.type === 'integer' ? 1 : 'any'
    return (
      <Input
        {...text}
        type="number"
        step={step}
        onChange={({ target }) => onChange(target.value === '' ? undefined : Number(target.value))}
      />
    )
  }
  if (option.multiline || isList) {
    const read = (typed: string) => (isList ? typed.split('\n').filter((line) => line.trim()) : typed)
    return (
      <Textarea
        {...text}
        rows={5}
        className="col-span-full"
        onChange={({ target }) => onChange(target.value ? read(target.value) : undefined)}
      />
    )
  }
  return <Input {...text} spellCheck={false} onChange={({ target }) => onChange(target.value || undefined)} />
}
