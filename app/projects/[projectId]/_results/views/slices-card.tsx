import Link from 'next/link'
import { isValidElement, Suspense, type ReactElement } from 'react'
import { Card } from '@/app/_ui/card'
import { SystemName } from '@/app/_ui/system-color'
import { Table } from '@/app/_ui/table'
import { MOST_SLICES } from '@/lib/ratings/analysis-options'
import { measuresOf, sliceName, type Measure } from '@/lib/reports/words/slices'
import { allSystemsInOrder, bestCovered } from '@/lib/reports/words/systems'
import { getResults } from '@/lib/results/get-results'
import { count, listOf } from '@/lib/stats/format'
import { tieKey } from '@/lib/stats/levels'
import { SliceChart } from '../charts/slice-chart'
import { QuerySelect } from '../query-select'
import { refusal } from '../refusal'
import { Headers, Value } from '../value'
import { here, linkTo, NONE, type AnyView } from '../view'

/** The palette repeats after this many. */
const MOST_SYSTEMS_DRAWN = 10
const MOST_SYSTEMS_LISTED = 50

type Shown = Measure & { criterion: string }

/** The results again for each value of one of the researcher's own columns. */
export function SlicesCard({ view }: { view: AnyView }): ReactElement | null {
  const { report, query } = view
  const usable = report.columns.filter(({ values = [] }) => values.length > 1).map(({ name }) => name)
  if (usable.length === 0) return null
  const usual = report.options.by?.[0]
  const column = usable.find((name) => name === (query.slice ?? usual))
  const measures = report.allCriteria
    .filter(({ sample }) => sample.ratings > 0)
    .flatMap((each) => measuresOf(each, report).map((measure): Shown => ({ ...measure, criterion: each.criterion })))
  const measure = measures.find(({ name }) => name === query.measure) ?? measures.at(0)
  if (!measure) return null
  const crowded = report.columns.filter(({ values }) => !values).map(({ name }) => name)

  return (
    <Card
      flush
      id="slices"
      className="overflow-hidden"
      title={column ? `Results by ${column}` : 'Results by a column'}
      description={
        column
          ? `Each value’s texts are analysed on their own. ${measure.axis}, with 95% intervals. A number opens its texts.`
          : `See where each system does well or badly.${crowded.length > 0 ? ` A column with more than ${MOST_SLICES} values is offered only if they are numbers, which rules out ${listOf(crowded, 3)}.` : ''}`
      }
      actions={
        <>
          <QuerySelect
            label="Break down by"
            current={column ?? NONE}
            options={[
              { value: NONE, label: 'Nothing', href: here(view, { slice: usual && NONE, measure: undefined }) },
              ...usable.map((name) => ({ value: name, label: name, href: here(view, { slice: name }) })),
            ]}
          />
          {column && measures.length > 1 && (
            <QuerySelect
              label="Show"
              current={measure.name}
              options={measures.map(({ name, header }) => ({
                value: name,
                label: header,
                href: here(view, { measure: name }),
              }))}
            />
          )}
        </>
      }
    >
      {column && (
        <Suspense key={column} fallback={<p className="text-muted px-5 pb-5 text-sm">Analysing each value…</p>}>
          <Slices view={view} column={column} measure={measure} />
        </Suspense>
      )}
    </Card>
  )
}

async function Slices({
  view,
  column,
  measure,
}: {
  view: AnyView
  column: string
  measure: Shown
}): Promise<ReactElement> {
  const { actor, subject, report, colors, note } = view
  const sliced = await getResults(actor, { ...report.options, ...subject, by: [column], correlate: false }).catch(
    refusal,
  )
  if (isValidElement(sliced)) return sliced
  const slices = (sliced.slices ?? []).map(({ value, criteria }) => {
    const own = criteria.flatMap((each) => measuresOf(each, report)).find(({ name }) => name === measure.name)
    const values = [...(own?.bySystem.values() ?? [])].map((each) => tieKey(each.value))
    const best =
      measure.best && values.length > 1
        ? values.reduce((a, b) => Math[measure.best === 'lowest' ? 'min' : 'max'](a, b))
        : undefined
    return { value, label: sliceName(value), bySystem: own?.bySystem, best }
  })
  const present = allSystemsInOrder(report).filter((system) => measure.bySystem.has(system))
  const mostRated = (most: number) => {
    const kept = new Set(
      bestCovered({ systems: report.systems.filter(({ system }) => measure.bySystem.has(system)) }, most),
    )
    return present.filter((system) => kept.has(system))
  }
  const [drawn, listed] = [mostRated(MOST_SYSTEMS_DRAWN), mostRated(MOST_SYSTEMS_LISTED)]
  const textsOf = (system: string, value: string) =>
    linkTo(view, 'texts', { system, criterion: measure.criterion, label: measure.label, column: `${column}=${value}` })

  return (
    <>
      <div className="px-5 pb-5">
        <SliceChart
          title={`${measure.header} by ${column}`}
          caption={`Each system within each value of ${column}, with 95% intervals over sources.`}
          note={note}
          axis={measure.axis}
          digits={measure.digits}
          slices={slices.map(({ label }) => label)}
          systems={drawn.map((name) => ({ name, color: colors.get(name) }))}
          points={slices.flatMap(({ value, label, bySystem }, slice) =>
            drawn.flatMap((name, system) => {
              const found = bySystem?.get(name)
              return found ? [{ ...found, slice, system, label: `${name}, ${label}`, href: textsOf(name, value) }] : []
            }),
          )}
        />
        {drawn.length < present.length && (
          <p className="text-muted text-xs">
            The chart has the {drawn.length} systems with the most rated texts
            {listed.length < present.length && `, and the table ${listed.length}. The export has all`}.
          </p>
        )}
      </div>
      <Table label={`${measure.header} by ${column}`}>
        <Headers left={['System']} right={slices.map(({ label }) => label)} />
        <tbody>
          {listed.map((system) => (
            <tr key={system} className="*:py-1.5!">
              <th scope="row" className="bg-surface sticky left-0 z-10">
                <div className="w-max max-w-28 wrap-anywhere sm:max-w-64">
                  <SystemName name={system} color={colors.get(system)} />
                </div>
              </th>
              {slices.map(({ value, bySystem, best }) => {
                const found = bySystem?.get(system)
                return (
                  <td key={value} className="number">
                    {found ? (
                      <Link
                        prefetch={false}
                        href={textsOf(system, value)}
                        className={
                          tieKey(found.value) === best
                            ? 'hover:underline [&_data]:font-bold'
                            : 'hover:underline [&_data]:font-normal'
                        }
                      >
                        <Value of={found} digits={measure.digits} />
                        <span className="text-muted ml-2 text-xs">n {count(found.n)}</span>
                      </Link>
                    ) : (
                      <span className="text-muted text-xs">not rated</span>
                    )}
                  </td>
                )
              })}
            </tr>
          ))}
        </tbody>
      </Table>
    </>
  )
}
