'use client'

import { X } from 'lucide-react'
import { useRouter } from 'next/navigation'
import { type ReactElement, useOptimistic, useState, useTransition } from 'react'
import { Button } from '@/app/_ui/button'
import { Input, Select } from '@/app/_ui/field'
import { SEARCH_HINT } from '@/core/search-patterns'
import type { DatasetColumn } from '@/lib/corpora/dataset-columns'
import type { MetricInfo } from '@/lib/corpora/dataset-metrics'
import { ColumnFilter } from './column-filter'
import { type PairQuery, queryString } from './pair-query'

interface PairFiltersProps {
  query: PairQuery
  systems: string[]
  metrics: MetricInfo[]
  columns: DatasetColumn[]
}

export function PairFilters({ query: current, systems, metrics, columns }: PairFiltersProps): ReactElement {
  const router = useRouter()
  const [loading, navigate] = useTransition()
  const [query, expect] = useOptimistic(current)
  const [adding, setAdding] = useState<'score' | 'column'>()
  const change = (part: Partial<PairQuery>) =>
    navigate(() => {
      expect({ ...query, ...part })
      router.push(queryString({ ...query, ...part }), { scroll: false })
    })
  const without = (list: string[], value: string) => list.filter((other) => other !== value)
  const chips = [
    ...(query.item ? [{ text: `Item ${query.item}`, undo: { item: undefined } }] : []),
    ...(query.system.length > 1
      ? query.system.map((name) => ({ text: name, undo: { system: without(query.system, name) } }))
      : []),
    ...query.range.map((range) => ({
      text: rangeInWords(range, metrics),
      undo: { range: without(query.range, range) },
    })),
    ...query.column.map((filter) => ({
      text: filter.replace(/=$/, ' is empty').replace('=', ' is '),
      undo: { column: without(query.column, filter) },
    })),
  ]

  return (
    <div className="space-y-3 px-5 pb-4" aria-busy={loading}>
      <form
        role="search"
        className="grid grid-cols-2 gap-3 lg:grid-cols-4"
        onSubmit={(event) => {
          event.preventDefault()
          change({ search: String(new FormData(event.currentTarget).get('search')) })
        }}
      >
        <Input
          key={query.search}
          label="Search"
          name="search"
          type="search"
          maxLength={200}
          defaultValue={query.search}
          placeholder={SEARCH_HINT}
        />
        <Select
          label="System"
          value={query.system.length === 1 ? query.system[0] : ''}
          onChange={({ target }) => change({ system: [target.value].filter(Boolean) })}
        >
          <option value="">{query.system.length > 1 ? 'Several' : 'All systems'}</option>
          {systems.map((name) => (
            <option key={name} value={name}>
              {name}
            </option>
          ))}
        </Select>
        <Select
          label="Show"
          value={query.flag ?? ''}
          onChange={({ target }) => change({ flag: (target.value || undefined) as PairQuery['flag'] })}
        >
          <option value="">All outputs</option>
          <option value="none">Neither copied nor empty</option>
          <option value="copy">Copies</option>
          <option value="empty">Empty outputs</option>
        </Select>
        <Select label="Sort by" value={query.sort ?? ''} onChange={({ target }) => change({ sort: target.value })}>
          <option value="">Item</option>
          {metrics.flatMap(({ name, label }) => [
            <option key={name} value={name}>
              {label}, lowest first
            </option>,
            <option key={`-${name}`} value={`-${name}`}>
              {label}, highest first
            </option>,
          ])}
        </Select>
      </form>
      <div className="flex flex-wrap items-center gap-2 empty:hidden">
        {chips.map(({ text, undo }) => (
          <button
            key={text}
            type="button"
            aria-label={`Remove the filter ${text}`}
            onClick={() => change(undo)}
            className="bg-accent-soft text-accent inline-flex min-h-8 items-center gap-1 rounded-full pr-2 pl-3 text-sm font-medium"
          >
            {text}
            <X className="size-3.5" aria-hidden />
          </button>
        ))}
        {metrics.length > 0 && (
          <Button
            size="small"
            aria-expanded={adding === 'score'}
            onClick={() => setAdding(adding === 'score' ? undefined : 'score')}
          >
            Filter by score
          </Button>
        )}
        {columns.length > 0 && (
          <Button
            size="small"
            aria-expanded={adding === 'column'}
            onClick={() => setAdding(adding === 'column' ? undefined : 'column')}
          >
            Filter by column
          </Button>
        )}
      </div>
      {adding === 'column' && (
        <ColumnFilter
          columns={columns}
          onAdd={(filter) => {
            change({ column: [...without(query.column, filter), filter] })
            setAdding(undefined)
          }}
        />
      )}
      {adding === 'score' && (
        <form
          className="bg-sunken grid grid-cols-2 items-end gap-3 rounded-lg p-3 sm:grid-cols-[2fr_1fr_1fr_auto]"
          onSubmit={(event) => {
            event.preventDefault()
            const { metric, min, max } = Object.fromEntries(new FormData(event.currentTarget)) as Record<string, string>
            const others = query.range.filter((range) => !range.startsWith(`${metric}:`))
            change({ range: min || max ? [...others, `${metric}:${min}..${max}`] : others })
            setAdding(undefined)
          }}
        >
          <Select
            label="Score"
            name="metric"
            className="col-span-2 sm:col-span-1"
            defaultValue={query.sort?.replace(/^-/, '')}
          >
            {metrics.map(({ name, label }) => (
              <option key={name} value={name}>
                {label}
              </option>
            ))}
          </Select>
          <Input label="At least" name="min" type="number" step="any" />
          <Input label="At most" name="max" type="number" step="any" />
          <Button type="submit" variant="primary">
            Apply
          </Button>
        </form>
      )}
    </div>
  )
}

function rangeInWords(range: string, metrics: MetricInfo[]): string {
  const [name, bounds = ''] = range.split(':')
  const [min, max] = bounds.split('..')
  const label = metrics.find((metric) => metric.name === name)?.label ?? name
  return min && max ? `${label} ${min} to ${max}` : min ? `${label} ≥ ${min}` : `${label} ≤ ${max}`
}
