import { Fragment, type ReactElement } from 'react'
import { Card } from '@/app/_ui/card'
import { Table } from '@/app/_ui/table'
import { isScale } from '@/lib/analysis/report'
import { sideBySide } from '@/lib/reports/assisted-tables'
import type { Figure } from '@/lib/reports/table'
import { poolOf, worthOf } from '@/lib/reports/words/assisted'
import { pValue } from '@/lib/stats/format'
import { MOST_ASSISTING } from '@/lib/studies/saving-fields'
import { Headers, More, Value } from '../value'
import { here, type AnyView } from '../view'
import { ScorePicker } from './score-picker'

const Shown = ({ figure }: { figure?: Figure | null }): ReactElement => (
  <td className="number">
    {figure ? <Value of={{ value: figure.value, ci: figure.ci ?? null }} digits={figure.digits} /> : '–'}
  </td>
)

function Choice({ view }: { view: AnyView }): ReactElement {
  const { metrics, options, about } = view.report
  const planned = about.study?.assist ?? []
  const scores = metrics.map(({ name, label }) => ({ name, label }))
  const chosen = (options.assist ?? planned).filter((wanted) => scores.some(({ name }) => name === wanted))
  return (
    <div className="space-y-3 px-5 pb-5">
      <p className="text-muted max-w-prose text-sm">
        If texts that nobody rated have scores too, the same ratings give narrower intervals. Tick every score that may
        go with the ratings: a useless one does next to no harm, and neither does a judge that favours one system.
        Choose once, and do not try several to keep the best.
      </p>
      <ScorePicker
        key={chosen.join()}
        {...{ scores, chosen, planned }}
        most={MOST_ASSISTING}
        href={here(view, { assist: undefined })}
      />
    </div>
  )
}

/** The assisted means beside the plain ones, or else the offer to make them. */
export function AssistedCard({ view }: { view: AnyView }): ReactElement | null {
  const { assistance, metrics, allCriteria } = view.report
  if (metrics.length === 0 || !allCriteria.some((each) => isScale(each) || each.kind === 'comparison')) return null
  if (!assistance) {
    return (
      <Card flush className="overflow-hidden [&_details]:border-t-0">
        <More summary="Get more from these ratings with automatic scores">
          <Choice view={view} />
        </More>
      </Card>
    )
  }
  const criteria = sideBySide(view.report)
  const systems = [...new Set(criteria.flatMap(({ systems }) => systems.map(({ system }) => system)))]
  return (
    <Card
      flush
      id="assisted"
      className="overflow-hidden"
      title="Assisted by automatic scores"
      description={`The same means, estimated from the ratings together with ${poolOf(assistance)}. The ratings correct the scores, so these still estimate what people would say.`}
    >
      <ul className="space-y-1 px-5 pb-4 text-sm">
        {criteria.map(({ worth }) => (
          <li key={worth.criterion}>
            <span className="font-medium">{worth.label}:</span> the assisted {worth.of} are {worthOf(worth)}.
          </li>
        ))}
      </ul>
      <Table label="Plain and assisted means">
        <Headers left={['System']} right={criteria.flatMap(({ label }) => [label, `${label}, assisted`])} />
        <tbody>
          {systems.map((name) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              {criteria.map(({ worth, systems }) => {
                const own = systems.find(({ system }) => system === name)
                return (
                  <Fragment key={worth.criterion}>
                    <Shown figure={own?.plain} />
                    <Shown figure={own?.assisted} />
                  </Fragment>
                )
              })}
            </tr>
          ))}
        </tbody>
      </Table>
      <More summary="Choose the scores">
        <Choice view={view} />
      </More>
    </Card>
  )
}

/** The chosen criterion's differences, plain and assisted. */
export function AssistedDifferences({ view }: { view: AnyView }): ReactElement | null {
  const own = sideBySide(view.report).find(({ worth }) => worth.criterion === view.criterion.criterion)
  if (!own?.differences.length) return null
  const { differences, worth, label } = own
  const clear = differences.filter(({ assisted }) => assisted.bold).length
  return (
    <Card
      flush
      className="overflow-hidden"
      title="Assisted differences"
      description={`With the automatic scores, ${clear} of ${differences.length} differences in ${label} are significant after Holm’s correction. They are ${worthOf(worth)}.`}
    >
      <More summary="Every difference, plain and assisted">
        <Table label="Plain and assisted differences">
          <Headers left={['System', 'Against']} right={['Plain', 'Assisted', 'p (Holm)']} />
          <tbody>
            {differences.map(({ a, b, plain, assisted, pHolm }, at) => (
              <tr key={at}>
                <th scope="row">{a}</th>
                <td>{b}</td>
                <Shown figure={plain} />
                <Shown figure={assisted} />
                <td className={assisted.bold ? 'number font-semibold' : 'number'}>{pValue(pHolm)}</td>
              </tr>
            ))}
          </tbody>
        </Table>
      </More>
    </Card>
  )
}
