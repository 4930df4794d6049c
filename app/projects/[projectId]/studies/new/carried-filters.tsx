import type { ReactElement } from 'react'
import { Notice } from '@/app/_ui/notice'
import type { Sample } from '@/lib/studies/design'

/** The pair browser's filters. `dropped` names those that a design cannot express. */
export type Carried = Pick<Sample, 'filters' | 'systems' | 'where'> & { dropped: string[] }

const inexpressible = {
  search: 'the search',
  flag: 'the filter on copied or empty outputs',
  item: 'the filter on one item',
}

const list = (words: string[]): string => new Intl.ListFormat('en').format(words)

const rangeInWords = ({ metric, min, max }: Sample['filters'][number]): string =>
  min === null
    ? `${metric} at most ${max}`
    : max === null
      ? `${metric} at least ${min}`
      : `${metric} from ${min} to ${max}`

/** Says which of them the draft will hold. With `unused`, the reason why it will hold none. */
export function CarriedFilters({ carried, unused }: { carried: Carried; unused?: string }): ReactElement | null {
  const { filters, systems, where = [], dropped } = carried
  if (filters.length + systems.length + where.length === 0) return null
  if (unused) return <Notice tone="warn">Your filters are not used, since {unused}.</Notice>
  const conditions = [
    ...filters.map(rangeInWords),
    ...where.map(
      ({ column, values }) => `${column} ${values.map((value) => (value ? `“${value}”` : 'empty')).join(' or ')}`,
    ),
  ]
  const lost = Object.entries(inexpressible).flatMap(([name, words]) => (dropped.includes(name) ? [words] : []))
  return (
    <>
      <Notice>
        The sample keeps your filters. It holds only outputs{systems.length > 0 && ` of ${list(systems)}`}
        {conditions.length > 0 && ` with ${list(conditions)}`}.
      </Notice>
      {lost.length > 0 && (
        <Notice tone="warn">
          A study cannot keep {list(lost)}, so it may draw pairs that you did not see. To rate exactly those, download
          them and upload them as a data set.
        </Notice>
      )}
    </>
  )
}
