'use client'

import { Plus, Trash2 } from 'lucide-react'
import type { ReactElement, ReactNode } from 'react'
import { Button } from '@/app/_ui/button'
import { Checkbox, Input, Select, Textarea, type Labelled } from '@/app/_ui/field'
import { useDraft, valueAt } from './draft'

type Bound = Omit<Labelled, 'error'> & { path: string }

function useBound<Value>(path: string): { value: Value; error?: string; change: (value: Value) => void } {
  const { design, set, errorAt } = useDraft()
  return { value: valueAt(design, path) as Value, error: errorAt(path), change: (value) => set(path, value) }
}

export function TextAt({ path, rows, ...field }: Bound & { rows?: number }): ReactElement {
  const { value = '', error, change } = useBound<string | undefined>(path)
  const props = {
    ...field,
    value,
    error,
    onChange: ({ target }: { target: { value: string } }) => change(target.value),
  }
  return rows ? <Textarea rows={rows} dir="auto" {...props} /> : <Input {...props} />
}

/** An empty box is null. */
export function NumberAt({ path, ...field }: Bound & { placeholder?: string; step?: 'any' }): ReactElement {
  const { value, error, change } = useBound<number | null>(path)
  return (
    <Input
      type="number"
      {...field}
      value={value ?? ''}
      error={error}
      onChange={({ target }) => change(target.value === '' ? null : target.valueAsNumber)}
    />
  )
}

/** A list of texts, one per line. Empty lines are dropped on saving. */
export function LinesAt({ path, ...field }: Bound): ReactElement {
  const { value, error, change } = useBound<string[]>(path)
  return (
    <Textarea
      rows={2}
      dir="auto"
      {...field}
      value={value.join('\n')}
      error={error}
      onChange={({ target }) => change(target.value.split('\n'))}
    />
  )
}

export function ChoiceAt({ path, options, ...field }: Bound & { options: Record<string, string> }): ReactElement {
  const { value, error, change } = useBound<string>(path)
  return (
    <Select {...field} value={value} error={error} onChange={({ target }) => change(target.value)}>
      {Object.entries({ ...options, [value]: options[value] ?? value }).map(([name, label]) => (
        <option key={name} value={name}>
          {label}
        </option>
      ))}
    </Select>
  )
}

export function SwitchAt({ path, ...field }: Bound): ReactElement {
  const { value, error, change } = useBound<boolean>(path)
  return <Checkbox {...field} checked={value} error={error} onChange={({ target }) => change(target.checked)} />
}

interface ListProps<Entry> {
  path: string
  /** In lower case, as in “Add a criterion”. */
  noun: string
  blank: Entry
  children: (path: string, entry: Entry) => ReactNode
}

export function ListAt<Entry>({ path, noun, blank, children }: ListProps<Entry>): ReactElement {
  const { value, error, change } = useBound<Entry[]>(path)
  const { fixed } = useDraft()
  return (
    <div className="space-y-3 empty:hidden">
      {value.map((entry, index) => (
        <fieldset key={index} className="bg-page/60 relative min-w-0 rounded-lg border p-3 sm:p-4">
          <legend className="text-muted float-left mb-3 w-full text-xs font-semibold tracking-wider uppercase">
            {noun} {index + 1}
          </legend>
          {!fixed && (
            <Button
              variant="quiet"
              size="small"
              className="absolute top-1.5 right-1.5"
              aria-label={`Remove ${noun} ${index + 1}`}
              onClick={() => change(value.toSpliced(index, 1))}
            >
              <Trash2 aria-hidden />
            </Button>
          )}
          <div className="clear-both space-y-3">{children(`${path}.${index}`, entry)}</div>
        </fieldset>
      ))}
      {error && <p className="text-bad text-xs font-medium">{error}</p>}
      {!fixed && (
        <Button size="small" data-invalid={error && true} onClick={() => change([...value, blank])}>
          <Plus aria-hidden />
          Add {/^[aeiou]/.test(noun) ? 'an' : 'a'} {noun}
        </Button>
      )}
    </div>
  )
}
