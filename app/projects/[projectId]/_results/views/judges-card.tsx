import { clsx } from 'clsx'
import Form from 'next/form'
import Link from 'next/link'
import { isValidElement, type ReactElement } from 'react'
import { Badge } from '@/app/_ui/badge'
import { Button } from '@/app/_ui/button'
import { Card } from '@/app/_ui/card'
import { Checkbox, Select } from '@/app/_ui/field'
import { Table } from '@/app/_ui/table'
import { USUAL_EPSILON } from '@/lib/ratings/analysis-options'
import { knownMetric } from '@/lib/ratings/metric-column'
import { metricLabel } from '@/lib/reports/words/metric-label'
import { ALT_TEST, judgesOf, JUDGES_TITLE, ratersBeaten, verdictOf } from '@/lib/reports/words/judges'
import { getResults } from '@/lib/results/get-results'
import { count, fixed } from '@/lib/stats/format'
import { refusal } from '../refusal'
import { Headers, More } from '../value'
import { furtherOptionsIn, here, type AnyView } from '../view'
import { JudgeDetail } from './judge-detail'

const raterKinds = { 0.2: 'Experts', 0.15: 'Skilled', 0.1: 'A crowd' }

/** The alt-test of the LLM judge, and of any of the researcher's own scores that they choose. */
export async function JudgesCard({ view }: { view: AnyView }): Promise<ReactElement | null> {
  const { actor, subject, report, query } = view
  const { judge: asked = report.options.judge, epsilon = report.options.epsilon ?? USUAL_EPSILON } =
    furtherOptionsIn(query)
  const candidates = report.metrics.filter(
    ({ name }) => name === 'llm-judge' || !knownMetric(name) || asked?.includes(name),
  )
  if (candidates.length === 0) return null

  // The test needs no resamples, so another choice of judges does not repeat the slow work of this tab.
  const judge = asked?.filter((name) => candidates.some((each) => each.name === name))
  const options = {
    excluded: report.options.excluded,
    resamples: 0,
    correlate: false,
    by: [],
    assist: [''],
    judge,
    epsilon,
  }
  const tested = await getResults(actor, { ...subject, ...options }).catch(refusal)
  if (isValidElement(tested)) return tested
  const entries = tested.criteria.flatMap((criterion) =>
    judgesOf(criterion).map((each) => ({ criterion, judge: each })),
  )
  const onCriterion = entries.filter(({ criterion }) => criterion.criterion === view.criterion.criterion)
  const focus = onCriterion.find((each) => each.judge.judge === query.tested) ?? onCriterion.at(0) ?? entries.at(0)
  const severalCriteria = report.allCriteria.length > 1
  const kept = Object.entries(query).filter(([name, value]) => value && !['judge', 'epsilon', 'tested'].includes(name))

  return (
    <Card
      flush
      id="judges"
      className="scroll-mt-4 overflow-hidden"
      title={JUDGES_TITLE}
      description={
        focus
          ? `The alt-test of Calderon, Reichart and Dror (2025), with epsilon ${epsilon}. ${ALT_TEST} It is fair only if the judge was asked the raters’ question.`
          : 'If a column of scores holds an LLM’s answers to the raters’ question, the alt-test tells whether it can replace a rater.'
      }
    >
      {entries.length > 1 && (
        <Table label="Judges">
          <Headers
            left={['Judge', ...(severalCriteria ? ['Criterion'] : []), 'Verdict']}
            right={['Raters beaten', 'Winning rate', 'Advantage', 'n']}
          />
          <tbody>
            {entries.map((entry, at) => {
              const { judge: name, passes, winningRate, advantage, n } = entry.judge
              return (
                <tr key={at} className={clsx('*:py-1.5!', entry === focus && 'bg-page')}>
                  <th scope="row">
                    <Link
                      prefetch={false}
                      scroll={false}
                      className="link"
                      aria-current={entry === focus ? 'true' : undefined}
                      href={here(view, { criterion: entry.criterion.criterion, tested: name })}
                    >
                      {metricLabel(report, name)}
                    </Link>
                  </th>
                  {severalCriteria && <td>{entry.criterion.label}</td>}
                  <td>
                    <Badge tone={passes === null ? 'plain' : passes ? 'good' : 'bad'}>{verdictOf(entry.judge)}</Badge>
                  </td>
                  <td className="number">{passes === null ? '–' : ratersBeaten(entry.judge)}</td>
                  <td className="number">{winningRate === null ? '–' : fixed(winningRate)}</td>
                  <td className="number">{advantage === null ? '–' : fixed(advantage)}</td>
                  <td className="number">{passes === null ? '–' : count(n)}</td>
                </tr>
              )
            })}
          </tbody>
        </Table>
      )}
      {focus && <JudgeDetail view={{ ...view, criterion: focus.criterion }} judge={focus.judge} />}
      <More summary={focus ? 'Choose other judges, or another epsilon' : 'Choose judges to test'}>
        <Form action={view.page} scroll={false} key={here(view, {})} className="space-y-4 px-5 pb-5">
          {kept.map(([name, value]) => (
            <input key={name} type="hidden" name={name} value={value} />
          ))}
          <fieldset className="grid gap-x-6 gap-y-1 sm:grid-cols-2 lg:grid-cols-4">
            <legend className="mb-1 text-sm font-medium">Judges</legend>
            {candidates.map(({ name, label }) => (
              <Checkbox
                key={name}
                name="judge"
                value={name}
                label={label}
                defaultChecked={entries.some((entry) => entry.judge.judge === name)}
              />
            ))}
          </fieldset>
          <Select
            label="The raters are"
            hint="The more a rater costs, the further a judge may trail them."
            name="epsilon"
            defaultValue={epsilon}
            className="max-w-xs"
          >
            {Object.entries({ [epsilon]: 'As chosen', ...raterKinds })
              .sort(([a], [b]) => Number(b) - Number(a))
              .map(([value, label]) => (
                <option key={value} value={value}>
                  {label} (epsilon {value})
                </option>
              ))}
          </Select>
          <Button type="submit" variant="primary">
            Run the test
          </Button>
        </Form>
      </More>
    </Card>
  )
}
