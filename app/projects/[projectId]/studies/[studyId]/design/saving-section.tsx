'use client'

import type { ReactElement } from 'react'
import { Checkbox, Input, Select } from '@/app/_ui/field'
import { canDecideRounds, LEAN_SHARE, meanRaters } from '@/lib/studies/saving-fields'
import { ChoiceAt, NumberAt, SwitchAt } from './controls'
import { useDraft } from './draft'
import type { DatasetChoice } from './sample-section'

const INDENTED = 'space-y-3 border-l pl-4 sm:ml-2'

function Lean(): ReactElement {
  const { design, set, errorAt } = useDraft()
  const { lean, ratersPerItem } = design
  const saved = Math.round(
    100 * (1 - meanRaters({ ratersPerItem, lean: lean ?? { share: LEAN_SHARE } }) / ratersPerItem),
  )
  return (
    <>
      <Checkbox
        label="Give most sources one rater"
        hint={`One rater on many sources says more than several on a few.${saved > 0 ? ` The same sources then take ${saved}% fewer ratings.` : ''}`}
        checked={Boolean(lean)}
        onChange={({ target }) => set('lean', target.checked ? { share: LEAN_SHARE } : undefined)}
      />
      {lean && (
        <div className={INDENTED}>
          <Input
            type="number"
            className="sm:max-w-xs"
            label={`Percent of sources with ${ratersPerItem} raters`}
            hint="Agreement is measured on these."
            value={Number.isFinite(lean.share) ? Math.round(lean.share * 1000) / 10 : ''}
            error={errorAt('lean.share') && 'Give a percentage from 0 to 100.'}
            onChange={({ target }) => set('lean.share', target.value === '' ? null : target.valueAsNumber / 100)}
          />
        </div>
      )}
    </>
  )
}

function Assist({ metrics }: { metrics: Record<string, string> }): ReactElement {
  const { design, set, errorAt } = useDraft()
  const chosen = design.assist ?? []
  const change = (names: string[]): void => set('assist', names.length > 0 ? names : undefined)
  const labels = Object.entries({ ...Object.fromEntries(chosen.map((name) => [name, name])), ...metrics })
  return (
    <fieldset>
      <legend className="text-sm font-medium">Scores that assist the estimates</legend>
      <p className="text-muted mb-1 text-xs">
        {labels.length > 0
          ? 'The scores of unrated texts can narrow the intervals. A useless or biased score does not bias the result. Name them now, so that your paper can say they were not picked afterwards.'
          : 'Once the data set has automatic scores, those of its unrated texts can narrow the intervals.'}
      </p>
      <div className="grid max-h-64 gap-x-4 overflow-y-auto p-1 sm:grid-cols-3">
        {labels.map(([name, label]) => (
          <Checkbox
            key={name}
            label={label}
            checked={chosen.includes(name)}
            onChange={({ target }) =>
              change(target.checked ? [...chosen, name] : chosen.filter((other) => other !== name))
            }
          />
        ))}
      </div>
      {errorAt('assist') && (
        <p className="text-bad text-xs font-medium" data-invalid>
          {errorAt('assist')}
        </p>
      )}
    </fieldset>
  )
}

/** The system that is in every pair, if the pairs are all those that it has with the others. */
const championOf = (pairs: string[][], systems: string[]): string | undefined =>
  systems.find((system) => pairs.length === systems.length - 1 && pairs.every(([first]) => first === system))

const OWN_PAIRS = '\0'

function Rounds({ systems }: { systems: string[] }): ReactElement {
  const { design, set, errorAt } = useDraft()
  const { rounds } = design
  const criteria = design.criteria.filter(canDecideRounds)
  const pairs = rounds?.comparisons ?? []
  const against = pairs.length === 0 ? '' : (championOf(pairs, systems) ?? OWN_PAIRS)
  return (
    <>
      <Checkbox
        label="Stop when the answer is in"
        hint="The study opens in rounds, and ends once the comparisons that you choose are settled."
        checked={Boolean(rounds)}
        onChange={({ target }) =>
          set(
            'rounds',
            target.checked ? { count: 4, criterion: criteria[0]?.name ?? '', dropSettled: true } : undefined,
          )
        }
      />
      {rounds && (
        <div className={INDENTED}>
          <div className="grid gap-3 sm:grid-cols-3">
            <NumberAt path="rounds.count" label="Rounds" />
            <ChoiceAt
              path="rounds.criterion"
              label="Decided by"
              options={Object.fromEntries(criteria.map(({ name, label }) => [name, label]))}
            />
            <Select
              label="Comparisons to settle"
              value={against}
              error={errorAt('rounds.comparisons')}
              onChange={({ target: { value } }) =>
                set(
                  'rounds.comparisons',
                  value ? systems.filter((other) => other !== value).map((other) => [value, other]) : undefined,
                )
              }
            >
              <option value="">All pairs of systems</option>
              {against === OWN_PAIRS && (
                <option value={OWN_PAIRS} disabled>
                  {pairs.map((pair) => pair.join(' and ')).join('; ')}
                </option>
              )}
              {systems.map((system) => (
                <option key={system} value={system}>
                  {system} against each other system
                </option>
              ))}
            </Select>
          </div>
          <SwitchAt
            path="rounds.dropSettled"
            label="Leave a system out of later rounds once all its comparisons are settled"
          />
        </div>
      )}
    </>
  )
}

export function SavingSection({ dataset }: { dataset: DatasetChoice | undefined }): ReactElement {
  const { systems } = useDraft().design.sample
  return (
    <>
      <Lean />
      <Rounds systems={systems.length > 0 ? systems : (dataset?.systems ?? [])} />
      <Assist metrics={dataset?.metrics ?? {}} />
    </>
  )
}
