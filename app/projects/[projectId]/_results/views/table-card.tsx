import Form from 'next/form'
import { isValidElement, type ReactElement } from 'react'
import { Button } from '@/app/_ui/button'
import { Card } from '@/app/_ui/card'
import { Input } from '@/app/_ui/field'
import { tableFormats, type TableFormat, type TableName } from '@/lib/reports/export-names'
import { getTables } from '@/lib/results/get-tables'
import { TableChooser } from '../../_tables/table-chooser'
import { QuerySelect } from '../query-select'
import { refusal } from '../refusal'
import { exportHref, linkTo, numberIn, settingsOf, type AnyView } from '../view'

/** One table of the exports, to lay out and preview before it is downloaded. */
export async function TableCard({ view, name }: { view: AnyView; name: TableName }): Promise<ReactElement> {
  const { actor, subject, report, query } = view
  const typed = name === 'pairs' ? query.items?.split(',').flatMap((item) => item.trim() || []) : undefined
  const rows = typed?.length ? typed : undefined
  const tables = await getTables(actor, { ...report.options, ...subject, table: name, rows }).catch(refusal)
  const filled = isValidElement(tables)
    ? []
    : tables.map((table, at) => ({ table, part: at + 1 })).filter(({ table }) => table.rows.length > 0)
  const shown = filled.find(({ part }) => part === numberIn(query.part)) ?? filled.at(0)
  const downloads = Object.fromEntries(
    tableFormats.map((format) => [format, exportHref(view, `${name}.${format}`, { part: shown?.part, rows })]),
  ) as Record<TableFormat, string>

  return (
    <Card
      flush
      id="table"
      className="scroll-mt-4 overflow-hidden"
      title={shown?.table.title ?? 'Table'}
      description="Tick and order what your paper needs. The preview and the four files follow at once."
      actions={
        shown &&
        filled.length > 1 && (
          <QuerySelect
            label="Table"
            current={String(shown.part)}
            options={filled.map(({ table, part }) => ({
              value: String(part),
              label: table.title,
              href: linkTo(view, 'export', { table: name, part }),
            }))}
          />
        )
      }
    >
      {name === 'pairs' && (
        <Form action={view.page} scroll={false} key={query.items} className="flex items-start gap-2 px-5 pb-4">
          {Object.entries({ view: 'export', ...settingsOf(query), table: name }).map(
            ([field, value]) => value && <input key={field} type="hidden" name={field} value={value} />,
          )}
          <Input
            label="Items"
            hint="With commas between them. Leave this empty for ten evenly spaced pairs."
            name="items"
            defaultValue={query.items}
            maxLength={2000}
            className="max-w-md flex-1"
          />
          <Button type="submit" className="mt-6">
            Show
          </Button>
        </Form>
      )}
      {shown ? (
        <TableChooser table={shown.table} downloads={downloads} offersRows={name !== 'pairs'} />
      ) : (
        <div className="px-5 pb-5">
          {isValidElement(tables) ? tables : <p className="text-muted text-sm">This table has no rows yet.</p>}
        </div>
      )}
    </Card>
  )
}
