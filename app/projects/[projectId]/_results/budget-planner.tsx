import { useState, type ReactElement } from 'react'
import { Button } from '@/app/_ui/button'
import { callApi } from '@/app/_ui/call-api'
import { Input, Select } from '@/app/_ui/field'
import { duration } from '@/app/_ui/format'
import { Notice } from '@/app/_ui/notice'
import { Table } from '@/app/_ui/table'
import { useAction } from '@/app/_ui/use-action'
import type { Plan } from '@/lib/results/plan-study'
import { optionOf, proposeDesign, withOption, type DesignOption, type Proposal } from '@/lib/results/propose-design'
import { count, listOf, percent, plural } from '@/lib/stats/format'
import type { Design } from '@/lib/studies/design'
import { Headers } from './value'
import { detectableIn } from './what-if'

/** A draft that the user may change. */
export interface Draft {
  projectId: string
  studyId: string
  design: Design
  version: string
}

const goals = {
  ratings: { choice: 'A number of ratings', field: 'Ratings' },
  hours: { choice: 'Hours of rating', field: 'Hours' },
  money: { choice: 'An amount of money', field: 'Amount' },
  difference: { choice: 'A difference to find', field: 'Difference' },
}
type GoalName = keyof typeof goals

const positive = (text: string) => (Number(text) > 0 && Number(text) <= 1e9 ? Number(text) : undefined)

const ratersOf = ({ ratersPerItem, share }: DesignOption) =>
  share < 1 && ratersPerItem > 1 ? `1, and ${ratersPerItem} on ${percent(share)}` : String(ratersPerItem)

/** What the proposal gains, in one sentence. */
function verdictOf(plan: Plan, { proposed, papers }: Proposal, criterion: string | undefined): string | undefined {
  const at = plan.criteria.findIndex(({ name }) => name === criterion)
  const [ours, theirs] = [proposed, papers].map(({ detectable, ratings }) => (detectable[at] ?? NaN) ** 2 * ratings)
  if (!(theirs > 1.05 * ours)) return undefined
  const scores = proposed.assist.length > 0 && plan.criteria[at].explained === 0
  return `One rater on many sources says more than three on a few. For the same precision on ${plan.criteria[at].label}, the proposal needs about ${percent(1 - ours / theirs)} fewer ratings than the three raters per text that papers usually have${scores ? ', before any help from the scores' : ''}.`
}

function Options({
  plan,
  options,
  rate,
}: {
  plan: Plan
  options: Record<string, DesignOption>
  rate?: number
}): ReactElement {
  const rows: [string, (option: DesignOption) => string][] = [
    ['Sources', ({ sources }) => count(sources)],
    ['Raters per text', ratersOf],
    ['Ratings', ({ ratings }) => count(ratings)],
    ['Rating time', ({ seconds }) => duration(seconds)],
  ]
  if (rate) rows.push(['Cost', ({ seconds }) => count(Math.ceil((rate * seconds) / 3600 - 1e-9))])
  plan.criteria.forEach((criterion, at) =>
    rows.push([
      `Smallest difference in ${criterion.label}`,
      ({ detectable }) => detectableIn(criterion, detectable[at]).value,
    ]),
  )
  return (
    <Table label="Designs side by side">
      <Headers left={['Design']} right={Object.keys(options)} />
      <tbody>
        {rows.map(([label, valueOf], row) => (
          <tr key={row}>
            <th scope="row" className="font-normal">
              {label}
            </th>
            {Object.values(options).map((option, at) => (
              <td key={at} className={at === 0 ? 'number font-semibold whitespace-normal!' : 'number'}>
                {valueOf(option)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </Table>
  )
}

/** Proposes a lean design for a budget, beside the papers' and the draft's own. */
export function BudgetPlanner({ plan, draft }: { plan: Plan; draft: Draft }): ReactElement {
  const present = optionOf(plan, plan)
  const [goal, setGoal] = useState<GoalName>('ratings')
  const [typed, setTyped] = useState({
    ratings: String(present.ratings),
    hours: String(Math.ceil(present.seconds / 360) / 10),
    money: '',
    difference: '',
    hourlyRate: '',
    criterion: plan.criteria[0]?.name,
  })
  const { run, busy, error } = useAction()
  const [amount, hourlyRate] = [positive(typed[goal]), goal === 'money' ? positive(typed.hourlyRate) : undefined]
  const outcome = amount && proposeDesign(plan, { [goal]: amount, hourlyRate, criterion: typed.criterion })
  const [proposal, fault] = outcome && 'message' in outcome ? [undefined, outcome] : [outcome || undefined, undefined]
  const field = (name: GoalName | 'hourlyRate', label: string, hint?: string) => (
    <Input
      type="number"
      min={0}
      step="any"
      {...{ label, hint }}
      error={
        typed[name] && !positive(typed[name])
          ? 'Use a number from above 0 to a billion.'
          : fault?.path === name
            ? fault.message
            : undefined
      }
      value={typed[name]}
      onChange={({ target }) => setTyped({ ...typed, [name]: target.value })}
    />
  )
  const criterion = plan.criteria.find(({ name }) => name === typed.criterion)
  const proposed = proposal?.proposed
  const inUse =
    proposed &&
    (['sources', 'ratersPerItem', 'share', 'assist'] as const).every(
      (key) => String(proposed[key]) === String(present[key]),
    )
  const apply = (option: DesignOption) =>
    run(() =>
      callApi('PUT /projects/{projectId}/studies/{studyId}', { ...draft, design: withOption(draft.design, option) }),
    )

  return (
    <div className="space-y-4">
      <div className="grid grid-cols-2 gap-4 sm:max-w-2xl sm:grid-cols-3">
        <Select
          className="max-sm:col-span-2"
          label="Plan for"
          value={goal}
          onChange={({ target }) => setGoal(target.value as GoalName)}
        >
          {Object.entries(goals).map(
            ([name, { choice }]) =>
              (name !== 'difference' || criterion) && (
                <option key={name} value={name}>
                  {choice}
                </option>
              ),
          )}
        </Select>
        {field(
          goal,
          goals[goal].field,
          goal === 'difference' && criterion ? `In ${detectableIn(criterion, 0).note}.` : undefined,
        )}
        {goal === 'money' && field('hourlyRate', 'Cost of an hour', 'With any fees.')}
        {goal === 'difference' && plan.criteria.length > 1 && (
          <Select
            label="On"
            value={typed.criterion}
            onChange={({ target }) => setTyped({ ...typed, criterion: target.value })}
          >
            {plan.criteria.map(({ name, label }) => (
              <option key={name} value={name}>
                {label}
              </option>
            ))}
          </Select>
        )}
      </div>
      <div aria-live="polite" className="max-w-prose space-y-2 text-sm">
        {proposal && <p>{verdictOf(plan, proposal, typed.criterion)}</p>}
        {proposal?.note && <p className="text-muted">{proposal.note}</p>}
      </div>
      {proposal && (
        <>
          <div className="overflow-hidden rounded-lg border">
            <Options
              {...{ plan, rate: hourlyRate }}
              options={{ Proposed: proposal.proposed, 'As in papers': proposal.papers, 'This draft': present }}
            />
          </div>
          {error && <Notice tone="bad">{error.message}</Notice>}
          <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
            <Button variant="primary" disabled={busy || inUse} onClick={() => apply(proposal.proposed)}>
              {inUse ? 'The draft has this design' : 'Use the proposed design'}
            </Button>
            <p className="text-muted min-w-0 flex-1 basis-64 text-xs">
              {proposal.proposed.assist.length > 0
                ? `It also names ${plural(proposal.proposed.assist.length, 'score')} of the data set to sharpen the estimates: ${listOf(proposal.proposed.assist, 10)}.`
                : plan.scores.length === 0 &&
                  'Score the data set first, and its unrated texts will sharpen the estimates too.'}
            </p>
          </div>
        </>
      )}
    </div>
  )
}
