import { X } from 'lucide-react'
import Form from 'next/form'
import { isValidElement, type ReactElement } from 'react'
import { Button, ButtonLink } from '@/app/_ui/button'
import { Card } from '@/app/_ui/card'
import { Input, Select } from '@/app/_ui/field'
import { Pager } from '@/app/_ui/pager'
import { SEARCH_HINT } from '@/core/search-patterns'
import { metricLabel } from '@/lib/reports/words/metric-label'
import { sliceName } from '@/lib/reports/words/slices'
import { listRatedTexts } from '@/lib/results/list-rated-texts'
import { plural, range } from '@/lib/stats/format'
import { refusal } from '../refusal'
import { chosen, decimalIn, here, numberIn, raterName, settingsOf, type AnyView } from '../view'
import { TextRow } from './text-row'

const orders = {
  item: 'By item',
  worst: 'Worst rated first',
  best: 'Best rated first',
  disputed: 'Most disputed first',
}

export async function TextsView({ view }: { view: AnyView }): Promise<ReactElement> {
  const { actor, subject, report, query } = view
  const { system, item, criterion, rater, other, label, also, against, missed, column } = query
  const labels = [label, also].filter((name) => name !== undefined)
  const [low, high, below] = [query.low, query.high, query.below].map(decimalIn)
  const search = query.search?.slice(0, 200)
  const sort = chosen(query.sort, Object.keys(orders) as (keyof typeof orders)[])
  const raters = [rater, other].filter((name) => name !== undefined)
  const offset = Math.max(0, numberIn(query.offset) ?? 0)
  const page = await listRatedTexts(actor, {
    ...subject,
    excluded: report.options.excluded,
    system,
    item,
    criterion,
    raters,
    labels,
    against,
    missed,
    low,
    high,
    below,
    column,
    search,
    sort,
    offset,
    limit: 20,
  }).catch(refusal)
  if (isValidElement(page)) return page

  const filters = report.columns.filter(({ values = [] }) => values.length > 1)
  const isOffered = filters.some(({ name, values }) => values?.some((value) => column === `${name}=${value}`))
  // Filters that a chart has set, and that the form keeps.
  const narrowed = [
    item !== undefined && { label: `Item ${item}`, without: { item: undefined } },
    low !== undefined &&
      (high ?? below) !== undefined && {
        label: high === undefined ? `Rated ${low} to below ${below}` : `Rated ${range([low, high])}`,
        without: { low: undefined, high: undefined, below: undefined },
      },
    column !== undefined && { label: column.replace('=', ': '), without: { column: undefined } },
    labels.length > 0 && {
      label: labels.map((name) => `“${name}”`).join(' and '),
      without: { label: undefined, also: undefined },
    },
    against !== undefined && { label: `Against ${against}`, without: { against: undefined } },
    missed !== undefined && { label: `${metricLabel(report, missed)} disagrees`, without: { missed: undefined } },
    raters.length > 0 && {
      label: `Rated by ${raters.map((name) => raterName(view, name)).join(' and ')}`,
      without: { rater: undefined, other: undefined },
    },
  ].filter((filter) => filter !== false)
  const kept = Object.entries({
    view: 'texts',
    ...settingsOf(query),
    item,
    low,
    high,
    below,
    ...(!isOffered && { column }),
    rater,
    other,
    label,
    also,
    against,
    missed,
  })

  return (
    <Card flush>
      <Form
        action={view.page}
        key={here(view, {})}
        className="grid items-end gap-3 p-5 sm:grid-cols-2 lg:flex lg:[&>div]:flex-1"
      >
        {kept.map(
          ([name, value]) => value !== undefined && <input key={name} type="hidden" name={name} value={value} />,
        )}
        <Input
          label="Words"
          type="search"
          name="search"
          defaultValue={search}
          maxLength={200}
          placeholder={SEARCH_HINT}
        />
        <Select label="System" name="system" defaultValue={system}>
          <option value="">All</option>
          {report.systems.map(({ system }) => (
            <option key={system} value={system}>
              {system}
            </option>
          ))}
        </Select>
        <Select label="Criterion" name="criterion" defaultValue={criterion}>
          <option value="">All</option>
          {report.allCriteria.map(({ criterion, label }) => (
            <option key={criterion} value={criterion}>
              {label}
            </option>
          ))}
        </Select>
        {filters.length > 0 && (isOffered || !column) && (
          <Select label="Column" name="column" defaultValue={column}>
            <option value="">Any value</option>
            {filters.map(({ name, values = [] }) => (
              <optgroup key={name} label={name}>
                {values.map((value) => (
                  <option key={value} value={`${name}=${value}`}>
                    {sliceName(value).slice(0, 80)}
                  </option>
                ))}
              </optgroup>
            ))}
          </Select>
        )}
        <Select label="Order" name="sort" defaultValue={sort}>
          {Object.entries(orders).map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </Select>
        <Button type="submit">Show</Button>
      </Form>
      <div className="bg-page flex min-h-12 flex-wrap items-center gap-2 border-y px-5 py-2">
        <h2 className="mr-2 text-sm font-semibold">{plural(page.total, 'text')}</h2>
        {narrowed.map(({ label, without }) => (
          <ButtonLink
            key={label}
            size="small"
            href={here(view, without)}
            aria-label={`Remove the filter: ${label}`}
            className="max-w-full"
          >
            <span className="truncate">{label}</span>
            <X aria-hidden />
          </ButtonLink>
        ))}
      </div>
      {page.total === 0 && <p className="text-muted p-5 text-sm">No rated text fits. Remove a filter to see more.</p>}
      <ul className="divide-y">
        {page.items.map((text, at) => (
          <TextRow key={at} view={view} text={text} />
        ))}
      </ul>
      <Pager page={page} query={query} />
    </Card>
  )
}
