import type { ReactElement } from 'react'
import { Checkbox, Input, Select } from '@/app/_ui/field'
import { laidOut, layouts, type Layout, type Reading, type ReadingProps } from './reading'

const roles = {
  item: 'Item',
  rater: 'Rater',
  score: 'Rating',
  criterion: 'Criterion',
  system: 'System',
  source: 'Source text',
  output: 'Output text',
  system_a: 'First system',
  system_b: 'Second system',
  output_a: 'First output',
  output_b: 'Second output',
  choice: 'Choice',
  screen: 'Screen',
  rank: 'Rank',
  start: 'Start of the span',
  end: 'End of the span',
  severity: 'Severity',
  category: 'Category',
  weight: 'Weight',
}
type Role = keyof typeof roles

/** The roles that a layout's headers take over. */
const unused: Record<Layout, Role[]> = {
  long: [],
  criteria: ['score', 'criterion'],
  systems: ['score', 'system', 'output'],
  raters: ['score', 'rater'],
  texts: ['item', 'score', 'criterion', 'system', 'source', 'output'],
  pattern: ['score', 'output'],
}

function rolesOf(
  { preview: { mapping, criteria, format }, reading }: Omit<ReadingProps, 'onChange'>,
  layout: Layout,
): Role[] {
  // The answers of Label Studio's JSON are in no column of the file's own.
  if (/^JSON.*Label Studio/.test(format) && mapping.criterion_kind) return ['item', 'system', 'source', 'output']
  const kinds = [...criteria.map(({ kind }) => kind), ...Object.values(reading.kinds ?? {})]
  const all = (kind: string) => layout === 'long' && kinds.length > 0 && kinds.every((each) => each === kind)
  const common: Role[] = ['item', 'rater', 'criterion', 'source']
  const pairs: Role[] = ['system_a', 'system_b', 'choice', 'output_a', 'output_b']
  const ranks: Role[] = ['system', 'output', 'screen', 'rank']
  if (all('comparison')) return [...common, ...(mapping.system_a ? pairs : mapping.rank ? ranks : [...pairs, ...ranks])]
  if (all('spans')) return [...common, 'system', 'output', 'start', 'end', 'severity', 'category', 'weight']
  const usual: Role[] = ['item', 'rater', 'score', 'criterion', 'system', 'source', 'output']
  return usual.filter((role) => !unused[layout].includes(role) && !reading.pattern?.includes(`{${role}}`))
}

/** The layout of the table, and which column is what. */
export function ColumnFields({ reading, preview, onChange }: ReadingProps): ReactElement {
  const { columns, mapping, scoreColumns } = preview
  // The answers of MTurk and Label Studio are found without being asked for.
  const layout = reading.layout ?? (!mapping.score && scoreColumns.length > 0 ? 'criteria' : 'long')
  const shown = rolesOf({ reading, preview }, layout)
  const headers = columns.map(({ header }) => header)
  /** A column is named by its position where its header is long, or not the only one. */
  const nameAt = (at: number) =>
    headers[at].length > 40 || headers.indexOf(headers[at]) !== headers.lastIndexOf(headers[at])
      ? `#${at + 1}`
      : headers[at]
  const taken = shown.map((role) => mapping[role])
  const free = [...columns.keys()].filter((at) => !taken.includes(headers[at]))
  const list = layout === 'long' || layout === 'pattern' ? undefined : layout
  const ticked = (list && reading[list]) ?? free.filter((at) => columns[at].answers).map(nameAt)

  function choose(next: Layout) {
    const likely = [...columns.keys()].filter(
      (at) => columns[at].numbers && ![mapping.item, mapping.rater].includes(headers[at]),
    )
    const kept = next === 'texts' ? {} : { item: reading.columns?.item, source: reading.columns?.source }
    const chosen = Object.fromEntries(Object.entries(kept).filter(([, header]) => header)) as Reading['columns']
    const isListed = next === 'criteria' || next === 'systems' || next === 'raters'
    onChange(laidOut(reading, { layout: next, columns: chosen, ...(isListed && { [next]: likely.map(nameAt) }) }))
  }

  return (
    <>
      <div className="grid gap-4 sm:grid-cols-2 lg:grid-cols-4">
        <Select
          label="Layout"
          className="sm:col-span-2 lg:col-span-1"
          value={layout}
          onChange={({ target }) => choose(target.value as Layout)}
        >
          {Object.entries(layouts).map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </Select>
        {shown.map((role) => {
          const at = headers.indexOf(mapping[role] ?? '')
          const isNeeded = ['item', 'rater', 'score'].includes(role) && layout !== 'texts'
          const isSheet = at < 0 && mapping[role] !== undefined
          const without = layout === 'texts' ? 'None: each row is a rater' : isSheet ? 'The sheet’s name' : 'None'
          return (
            <Select
              key={role}
              label={roles[role]}
              disabled={isSheet}
              value={reading.columns?.[role] ?? (at < 0 ? '' : nameAt(at))}
              onChange={({ target }) => onChange({ ...reading, columns: { ...reading.columns, [role]: target.value } })}
            >
              <option value="">{isNeeded && !isSheet ? 'Choose…' : without}</option>
              {headers.map((header, each) => (
                <option key={each} value={nameAt(each)}>
                  {header.slice(0, 80)}
                </option>
              ))}
            </Select>
          )
        })}
        {(layout === 'texts' || layout === 'pattern') && (
          <Input
            label="What the headers say"
            className="sm:col-span-2"
            value={reading.pattern ?? ''}
            maxLength={500}
            spellCheck={false}
            onChange={({ target }) =>
              onChange({ ...reading, pattern: target.value.trimStart(), texts: undefined }, true)
            }
            hint={
              layout === 'texts'
                ? 'With {item}_{system}, “s1_t5” is item s1 by the system t5. It may name {criterion} too. Left empty, each column is an item.'
                : 'With {criterion}_{rater}, “fluency_ann” holds Ann’s ratings of fluency. It may name {system} too.'
            }
          />
        )}
      </div>
      {list && (
        <fieldset className="min-w-0">
          <legend className="mb-1 text-sm font-medium">Columns that hold ratings</legend>
          <div className="flex max-h-64 flex-wrap gap-x-6 gap-y-1 overflow-y-auto">
            {free.map((at) => {
              const isTicked = (each: number) => ticked.includes(nameAt(each)) || ticked.includes(headers[each])
              return (
                <Checkbox
                  key={at}
                  className="max-w-full"
                  label={headers[at].slice(0, 80)}
                  checked={isTicked(at)}
                  onChange={({ target }) => {
                    const chosen = free.filter((each) => (each === at ? target.checked : isTicked(each)))
                    onChange({
                      ...reading,
                      layout,
                      [list]: chosen.map(nameAt),
                      kinds: {},
                      words: {},
                      lowerIsBetter: [],
                    })
                  }}
                />
              )
            })}
          </div>
        </fieldset>
      )}
    </>
  )
}
