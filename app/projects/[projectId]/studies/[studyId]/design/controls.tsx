'use client'

import { Plus, Trash2 } from 'lucide-react'
import type { ReactElement, ReactNode } from 'react'
import { Button } from '@/app/_ui/button'
import { Checkbox, Input, Select, Textarea, type Labelled } from '@/app/_ui/field'
import { useDraft, valueAt } from './draft'

type Bound = Omit<Labelled, 'error'> & {
  path: string
  /** The design leaves the field out while its control is empty or off. */
  optional?: boolean
}

export const filledLines = (lines: string[]): string[] => lines.filter((line) => line.trim() !== '')

function useBound<Value>(
  path: string,
  optional?: boolean,
): { value: Value; error?: string; change: (value: Value) => void } {
  const { design, set, errorAt } = useDraft()
  const change = (value: Value): void => set(path, optional && !value && value !== 0 ? undefined : value)
  return { value: valueAt(design, path) as Value, error: errorAt(path), change }
}

export function TextAt({
  path,
  optional,
  rows,
  ...field
}: Bound & { rows?: number; placeholder?: string }): ReactElement {
  const { value = '', error, change } = useBound<string | undefined>(path, optional)
  const props = {
    ...field,
    value,
    error,
    onChange: ({ target }: { target: { value: string } }) => change(target.value),
  }
  return rows ? <Textarea rows={rows} dir="auto" {...props} /> : <Input {...props} />
}

/** An empty box is null. */
export function NumberAt({ path, optional, ...field }: Bound & { placeholder?: string; step?: 'any' }): ReactElement {
  const { value, error, change } = useBound<number | null>(path, optional)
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
export function LinesAt({ path, ...field }: Omit<Bound, 'optional'>): ReactElement {
  const { value = [], error, change } = useBound<string[] | undefined>(path)
  const { errorAt } = useDraft()
  const lineErrors = filledLines(value).flatMap((line, index) => {
    const message = errorAt(`${path}.${index}`)
    return message ? `“${line.slice(0, 40)}”: ${message}` : []
  })
  return (
    <Textarea
      dir="auto"
      {...field}
      rows={Math.min(8, Math.max(2, value.length))}
      value={value.join('\n')}
      error={error ?? lineErrors[0]}
      onChange={({ target }) => change(target.value.split('\n'))}
    />
  )
}

/** Labels by value. Users' own names come as a list, since an object would reorder those that are numbers. */
type Options = Record<string, string> | (readonly [string, string])[]

export function ChoiceAt({ path, optional, options, ...field }: Bound & { options: Options }): ReactElement {
  const { value = '', error, change } = useBound<string | undefined>(path, optional)
  const labels = new Map(Array.isArray(options) ? options : Object.entries(options))
  if (!labels.has(value)) labels.set(value, value)
  return (
    <Select {...field} value={value} error={error} onChange={({ target }) => change(target.value)}>
      {[...labels].map(([name, label]) => (
        <option key={name} value={name}>
          {label}
        </option>
      ))}
    </Select>
  )
}

export function SwitchAt({ path, optional, ...field }: Bound): ReactElement {
  const { value = false, error, change } = useBound<boolean | undefined>(path, optional)
  return <Checkbox {...field} checked={value} error={error} onChange={({ target }) => change(target.checked)} />
}

interface ListProps<Entry> {
  path: string
  /** In lower case, as in “Add a criterion”. */
  noun: string
  blank: Entry
  children: (path: string, entry: Entry) => ReactNode
}

/** What is wrong with a list as a whole, and the button that lengthens it. */
function AddEntry<Entry>({ path, noun, blank }: Omit<ListProps<Entry>, 'children'>): ReactElement {
  const { value = [], error, change } = useBound<Entry[] | undefined>(path)
  const { fixed } = useDraft()
  return (
    <>
      {error && <p className="text-bad text-xs font-medium">{error}</p>}
      {!fixed && (
        <Button size="small" data-invalid={error && true} onClick={() => change([...value, blank])}>
          <Plus aria-hidden />
          Add {/^[aeiou]/.test(noun) ? 'an' : 'a'} {noun}
        </Button>
      )}
    </>
  )
}

export function ListAt<Entry>({ path, noun, blank, children }: ListProps<Entry>): ReactElement {
  const { value = [], change } = useBound<Entry[] | undefined>(path)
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
      <AddEntry {...{ path, noun, blank }} />
    </div>
  )
}

interface RowsProps<Entry> extends Omit<ListProps<Entry>, 'children'> {
  /** The classes that lay out a row's fields. */
  columns: string
  children: (path: string, number: number) => ReactNode
}

/** A list whose entries each fit on one line. */
export function RowsAt<Entry>({ path, noun, blank, columns, children }: RowsProps<Entry>): ReactElement {
  const { value, change } = useBound<Entry[]>(path)
  const { fixed } = useDraft()
  return (
    <div className="space-y-2">
      {value.map((_, index) => (
        <div key={index} className="flex items-start gap-1">
          <div className={`grid min-w-0 flex-1 gap-x-3 gap-y-1 ${columns}`}>
            {children(`${path}.${index}`, index + 1)}
          </div>
          {!fixed && (
            <Button
              variant="quiet"
              size="small"
              className="mt-6.5"
              aria-label={`Remove ${noun} ${index + 1}`}
              onClick={() => change(value.toSpliced(index, 1))}
            >
              <Trash2 aria-hidden />
            </Button>
          )}
        </div>
      ))}
      <AddEntry {...{ path, noun, blank }} />
    </div>
  )
}
