'use client'

import { Download } from 'lucide-react'
import { useSearchParams } from 'next/navigation'
import { useState, type ReactElement } from 'react'
import { Button, DownloadLink } from '@/app/_ui/button'
import { Checkbox } from '@/app/_ui/field'
import { tableFormats, type TableFormat } from '@/lib/reports/export-names'
import { layOutTable, MOST_CHOSEN, tableChoices, tableLayout, type TableLayout } from '@/lib/reports/lay-out-table'
import { allRows, isFigure, type Table } from '@/lib/reports/table'
import { OrderedChoices } from './ordered-choices'
import { TablePreview } from './table-preview'

interface TableChooserProps {
  /** With all its rows, columns, intervals and letters. */
  table: Table
  /** Where each format is downloaded. The fields of `tableLayout` are added to these addresses. */
  downloads: Record<TableFormat, string>
  /** The choice at first, if not everything. */
  start?: TableLayout
  /** False if the rows are chosen elsewhere, and the addresses say which. */
  offersRows?: boolean
}

const formatNames: Record<TableFormat, string> = { tex: 'LaTeX', md: 'Markdown', csv: 'CSV', xlsx: 'xlsx' }

function layoutIn(parameter: string | null): TableLayout | undefined {
  try {
    return tableLayout.parse(JSON.parse(parameter ?? ''))
  } catch {
    return undefined
  }
}

function withLayout(href: string, layout: TableLayout): string {
  const [path, query] = href.split('?')
  const parameters = new URLSearchParams(query)
  for (const [name, values] of Object.entries(layout)) {
    for (const value of [values ?? []].flat()) parameters.append(name, String(value))
  }
  return parameters.size > 0 ? `${path}?${parameters}` : path
}

/**
 * Lets the user choose and order a table's rows and columns, shows the result, and offers it for download. The choice
 * is kept in the address, as `layout`. It belongs in a flush card.
 */
export function TableChooser({ table, downloads, start = {}, offersRows = true }: TableChooserProps): ReactElement {
  const parameter = useSearchParams().get('layout')
  // The address follows a moment after a click, and a tick must not wait for it.
  const [edited, setEdited] = useState<{ table: Table; layout?: TableLayout }>()
  const own = edited?.table === table ? edited.layout : layoutIn(parameter)
  const choices = tableChoices(table)
  // An address can be older than the data, and name a system that is gone.
  const present = (side: 'rows' | 'columns') => {
    const names = (own ?? start)[side]?.filter((wanted) => choices[side].some(({ name }) => name === wanted))
    return names?.length ? names : undefined
  }
  const layout = { ...(own ?? start), rows: present('rows'), columns: present('columns') }

  function choose(changed?: TableLayout) {
    const address = new URL(location.href)
    if (changed) address.searchParams.set('layout', JSON.stringify(changed))
    else address.searchParams.delete('layout')
    history.replaceState(null, '', address)
    setEdited({ table, layout: changed })
  }
  const figures = allRows(table).flat().filter(isFigure)
  const extras = [
    figures.some(({ ci }) => ci) && ({ name: 'intervals', label: 'Intervals' } as const),
    figures.some(({ letters }) => letters) && ({ name: 'letters', label: 'Marks of significance' } as const),
  ].filter((extra) => extra !== false)

  return (
    <>
      <div className="grid gap-x-6 gap-y-4 px-5 pb-5 sm:grid-cols-2 lg:grid-cols-3">
        {(['rows', 'columns'] as const).map(
          (side) =>
            (offersRows || side === 'columns') &&
            choices[side].length > 1 &&
            choices[side].length <= MOST_CHOSEN && (
              <OrderedChoices
                key={side}
                legend={side === 'rows' ? 'Rows' : 'Columns'}
                choices={choices[side]}
                chosen={layout[side] ?? choices[side].flatMap(({ name, optional }) => (optional ? [] : [name]))}
                onChange={(names) => choose({ ...layout, [side]: names })}
              />
            ),
        )}
        <div className="space-y-4">
          {extras.length > 0 && (
            <fieldset className="space-y-1">
              <legend className="mb-1 text-sm font-medium">Beside the numbers</legend>
              {extras.map(({ name, label }) => (
                <Checkbox
                  key={name}
                  label={label}
                  checked={layout[name] ?? true}
                  onChange={({ target }) => choose({ ...layout, [name]: target.checked })}
                />
              ))}
            </fieldset>
          )}
          <div className="flex flex-wrap gap-2">
            {tableFormats.map((format) => (
              <DownloadLink key={format} size="small" href={withLayout(downloads[format], layout)}>
                <Download aria-hidden />
                <span aria-hidden>{formatNames[format]}</span>
                <span className="sr-only">{`This table (${formatNames[format]})`}</span>
              </DownloadLink>
            ))}
          </div>
          {own && (
            <Button variant="quiet" size="small" className="-ml-2.5" onClick={() => choose()}>
              Undo my choices
            </Button>
          )}
        </div>
      </div>
      <div className="border-t">
        <TablePreview table={layOutTable(table, layout)} />
      </div>
    </>
  )
}
