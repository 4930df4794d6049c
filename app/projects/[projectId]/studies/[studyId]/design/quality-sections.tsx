'use client'

import type { ReactElement } from 'react'
import { criteriaOfScreen } from '@/core/questions/question'
import type { KnownScreen } from '@/lib/studies/design'
import { ChoiceAt, LinesAt, ListAt, NumberAt, SwitchAt, TextAt } from './controls'
import { useDraft } from './draft'
import { editors } from './editors/list'

function KnownScreens({ path, noun }: { path: 'practice' | 'checks'; noun: string }): ReactElement {
  const { criteria, layout } = useDraft().design
  const expectation = (showsSource: boolean): KnownScreen['expect'][number] => {
    const criterion = criteriaOfScreen(criteria, showsSource)[0] ?? criteria[0] ?? { name: '', ...editors.scale.blank }
    return { criterion: criterion.name, ...editors[criterion.kind].anyAnswer(criterion) }
  }
  const blank: KnownScreen = { source: '', output: '', others: [], expect: [expectation(true)], feedback: '' }
  return (
    <ListAt path={path} noun={noun} blank={blank}>
      {(at, { source }) => (
        <>
          <div className="grid gap-3 sm:grid-cols-2">
            <TextAt
              path={`${at}.source`}
              label="Source"
              rows={2}
              hint={criteriaOfScreen(criteria, false).length > 0 && 'Leave it empty for a text that is rated alone.'}
            />
            <TextAt path={`${at}.output`} label="Text to rate" rows={2} />
          </div>
          {layout === 'side-by-side' && source !== '' && (
            <LinesAt
              path={`${at}.others`}
              label="Further outputs, one per line"
              hint="They make the screen look like the real ones. Any rating is right for them."
            />
          )}
          <ListAt path={`${at}.expect`} noun="expected rating" blank={expectation(source !== '')}>
            {(range, { criterion }) => {
              const { Expectation } = editors[criteria.find(({ name }) => name === criterion)?.kind ?? 'scale']
              return (
                <div className="grid gap-3 sm:grid-cols-3">
                  <ChoiceAt
                    path={`${range}.criterion`}
                    label="Criterion"
                    options={Object.fromEntries(criteria.map(({ name, label }) => [name, label]))}
                  />
                  <Expectation at={range} />
                </div>
              )
            }}
          </ListAt>
          {path === 'practice' && (
            <TextAt path={`${at}.feedback`} label="Explanation" rows={2} hint="Shown once they have answered." />
          )}
        </>
      )}
    </ListAt>
  )
}

export function PracticeSection(): ReactElement {
  const { practice, practiceToPass } = useDraft().design
  return (
    <>
      <KnownScreens path="practice" noun="practice screen" />
      {(practice.length > 0 || practiceToPass !== 0) && (
        <NumberAt
          path="practiceToPass"
          className="max-w-xs"
          label="Right answers needed to go on"
          hint="With 0, everybody goes on."
        />
      )}
    </>
  )
}

export function ChecksSection(): ReactElement {
  return (
    <>
      <div className="grid gap-3 sm:grid-cols-2">
        <NumberAt path="checkEvery" label="One attention check in … screens" placeholder="No checks" />
        <NumberAt
          path="repeatEvery"
          label="One hidden repeat in … screens"
          placeholder="No repeats"
          hint="Shows how well raters agree with themselves."
        />
      </div>
      <SwitchAt
        path="automaticChecks"
        label="Make checks automatically"
        hint="A copy must get low diversity, an unrelated text low meaning, and words in disorder low coherence or fluency."
      />
      <KnownScreens path="checks" noun="written check" />
    </>
  )
}
