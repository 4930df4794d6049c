import type { ReactElement } from 'react'
import { Card } from '@/app/_ui/card'
import { meanDigits, meanScale } from '@/lib/reports/words/systems'
import { range } from '@/lib/stats/format'
import { IntervalChart } from '../charts/interval-chart'
import { LikertChart } from '../charts/likert-chart'
import { CriterionChoices } from '../choices'
import { linkTo, type View } from '../view'
import { Differences } from './differences'
import { Unrated } from './unrated'

const MOST_SYSTEMS_DRAWN = 50

export function SystemsView({ view }: { view: View }): ReactElement {
  const { report, criterion, colors, note } = view
  const { label, bins, pointLabels, question } = criterion
  if (criterion.sample.ratings === 0) return <Unrated view={view} />
  const many = criterion.systems.length > MOST_SYSTEMS_DRAWN
  const bestCovered = new Set(
    criterion.systems
      .toSorted((a, b) => Number(Boolean(b.rank)) - Number(Boolean(a.rank)))
      .slice(0, MOST_SYSTEMS_DRAWN),
  )
  const systems = criterion.systems.filter((system) => bestCovered.has(system))
  const textsOf = (system: string, more = {}) =>
    linkTo(view, 'texts', { system, criterion: criterion.criterion, ...more })

  const where = bins.every(([from, to]) => from === to) ? 'at each point' : 'in each range'
  return (
    <>
      <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
        <CriterionChoices view={view} />
        {question && <p className="text-muted font-serif">“{question}”</p>}
      </div>
      <div className="grid gap-5 lg:grid-cols-2">
        <Card
          title="Means"
          description={`With 95% intervals${many ? `, for the ${MOST_SYSTEMS_DRAWN} systems with the most sources` : ''}.`}
        >
          <IntervalChart
            title={`${label}: means`}
            caption="Each system’s mean rating, with its 95% interval over sources."
            note={note}
            axis={`Mean rating ${meanScale({ ...report, criteria: [criterion] })}`}
            digits={meanDigits(report, criterion)}
            zero={report.options.normalize === 'z'}
            rows={systems.map(({ system, mean, ci }) => ({
              label: system,
              value: mean,
              ci,
              color: colors.get(system),
              href: textsOf(system),
            }))}
          />
        </Card>
        <Card title="Distribution" description={`The share of ratings ${where}. A bar opens its texts.`}>
          <LikertChart
            title={`${label}: distribution`}
            caption={`The share of each system’s ratings ${where} of the scale.`}
            note={note}
            lowerIsBetter={criterion.lowerIsBetter}
            bins={bins.map((bin) => ({
              label: range(bin),
              words: bin[0] === bin[1] ? pointLabels?.[bin[0] - criterion.scale[0]] : undefined,
            }))}
            rows={systems.map(({ system, counts }) => ({
              label: system,
              counts,
              hrefs: bins.map(([low, high], at) =>
                textsOf(system, bins[at + 1]?.[0] === high ? { low, below: high } : { low, high }),
              ),
            }))}
          />
        </Card>
      </div>
      {criterion.comparisons.length > 0 && <Differences view={view} />}
    </>
  )
}
