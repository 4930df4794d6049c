'use client'

import type { ReactElement } from 'react'
import { Badge } from '@/app/_ui/badge'
import { Input, Select } from '@/app/_ui/field'
import { Notice } from '@/app/_ui/notice'
import { criteriaOfScreen, screenTypeOf, type Criterion, type Expected } from '@/core/questions/question'
import { mayJustifyRejection } from '@/lib/studies/attention-checks'
import type { KnownScreen } from '@/lib/studies/design'
import { shownColumns } from './context-section'
import { ChoiceAt, LinesAt, ListAt, NumberAt, SwitchAt, TextAt } from './controls'
import { useDraft } from './draft'
import { editors } from './editors/list'
import { ExpectationFields } from './expectation-fields'

const expectedOf = (criterion: Criterion | undefined): Expected =>
  criterion ? { criterion: criterion.name, ...editors[criterion.kind].firstExpected(criterion) } : { criterion: '' }

function ExpectedFields({
  at,
  expected,
  screen,
}: {
  at: string
  expected: Expected
  screen: KnownScreen
}): ReactElement {
  const { design, set, errorAt } = useDraft()
  const named = (name: string): Criterion | undefined => design.criteria.find((each) => each.name === name)
  const criterion = named(expected.criterion)
  const texts = { source: screen.source || null, output: screen.output }
  return (
    <div className="grid gap-3 sm:grid-cols-3">
      <Select
        label="Criterion"
        value={expected.criterion}
        error={errorAt(`${at}.criterion`)}
        onChange={({ target }) => set(at, expectedOf(named(target.value)))}
      >
        {!criterion && <option value={expected.criterion}>{expected.criterion}</option>}
        {design.criteria.map(({ name, label }, index) => (
          <option key={index} value={name}>
            {label}
          </option>
        ))}
      </Select>
      {criterion && <ExpectationFields question={criterion} {...{ at, expected, texts }} />}
    </div>
  )
}

function KnownScreenFields({ at, screen }: { at: string; screen: KnownScreen }): ReactElement {
  const { design, set, errorAt } = useDraft()
  const { criteria, layout, showReferences } = design
  const { source, others, expect, columns } = screen
  // The first expected answer decides whether the screen is a comparison.
  const first = criteria.find(({ name }) => name === expect[0]?.criterion)
  const form = first ? screenTypeOf(first).form : null
  const asked = criteriaOfScreen(criteria, source !== '', form)
  const next = asked.find(({ name }) => !expect.some(({ criterion }) => criterion === name)) ?? asked[0] ?? criteria[0]
  return (
    <>
      <div className="grid gap-3 sm:grid-cols-2">
        <TextAt
          path={`${at}.source`}
          label="Source"
          rows={2}
          hint={criteriaOfScreen(criteria, false).length > 0 && 'Leave it empty for a screen that hides the source.'}
        />
        <TextAt path={`${at}.output`} label="Text to rate" rows={2} />
      </div>
      {form ? (
        <LinesAt
          path={`${at}.others`}
          label={form === 'pair' ? 'The output to compare it with' : 'Outputs to compare it with, one per line'}
        />
      ) : (
        (others.length > 0 || (layout === 'side-by-side' && source !== '')) && (
          <LinesAt
            path={`${at}.others`}
            label="Further outputs, one per line"
            hint="They make the screen look like the real ones. Any rating is right for them."
          />
        )
      )}
      {showReferences && <LinesAt path={`${at}.references`} label="References, one per line" />}
      <div className="grid gap-3 empty:hidden sm:grid-cols-2">
        {shownColumns(design).map((column) => (
          // A column's name may hold a dot, so it cannot be part of a path.
          <Input
            key={column}
            label={`Value of ${column}`}
            value={new Map(Object.entries(columns ?? {})).get(column) ?? ''}
            error={errorAt(`${at}.columns.${column}`)}
            onChange={({ target }) => set(`${at}.columns`, { ...columns, [column]: target.value || undefined })}
          />
        ))}
      </div>
      <ListAt path={`${at}.expect`} noun="expected answer" blank={expectedOf(next)}>
        {(row, expected) => <ExpectedFields at={row} {...{ expected, screen }} />}
      </ListAt>
    </>
  )
}

const styles = {
  '': 'Judgement: a text whose rating is plain',
  instruction: 'Instruction: the question says what to answer',
  nonsense: 'Nonsense: the question cannot be true',
}

const examples = {
  instruction: 'This is an attention check. Please choose “Barely”.',
  nonsense: 'I wrote this text myself, three hundred years ago.',
}

const styleHints = {
  instruction: 'Name one answer. In a comparison, {letter} stands for the version of the text to rate.',
  nonsense: 'It must need no knowledge, and fit the words of the scale. Prolific wants a scale without a middle point.',
}

function CheckStyle({ at, screen }: { at: string; screen: KnownScreen }): ReactElement {
  const rejects = mayJustifyRejection(useDraft().design, screen)
  return (
    <>
      <div className="grid items-end gap-3 sm:grid-cols-2">
        <ChoiceAt optional path={`${at}.style`} label="Kind of check" options={styles} />
        <p className="sm:pb-2">
          <Badge tone={rejects ? 'info' : 'plain'}>
            {rejects ? 'May justify a rejection' : 'No ground for a rejection'}
          </Badge>
        </p>
      </div>
      {screen.style && (
        <TextAt
          optional
          path={`${at}.question`}
          label="In place of the question, raters read"
          placeholder={examples[screen.style]}
          hint={styleHints[screen.style]}
        />
      )}
    </>
  )
}

function KnownScreens({ path, noun }: { path: 'practice' | 'checks'; noun: string }): ReactElement {
  const { criteria } = useDraft().design
  const expect = [expectedOf(criteriaOfScreen(criteria, true)[0] ?? criteria[0])]
  const blank: KnownScreen = { source: '', output: '', others: [], expect, feedback: '' }
  return (
    <ListAt path={path} noun={noun} blank={blank}>
      {(at, screen) => (
        <>
          {path === 'checks' && <CheckStyle at={at} screen={screen} />}
          <KnownScreenFields at={at} screen={screen} />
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
        <div className="grid gap-3 sm:grid-cols-2">
          <NumberAt path="practiceToPass" label="Right answers needed to go on" hint="With 0, everybody goes on." />
          {practiceToPass > 0 && (
            <NumberAt
              optional
              path="practiceTries"
              label="Tries at each screen"
              placeholder="2"
              hint="Prolific asks for at least two, and allows no rejection for failing them."
            />
          )}
        </div>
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
      <SwitchAt
        optional
        path="instructionChecks"
        label="Add instruction checks"
        hint="On a real text, a question says which answer to give. A rater’s first two checks are of this kind."
      />
      <KnownScreens path="checks" noun="written check" />
      <Notice title="Which checks may justify a rejection">
        Prolific allows one only for failed instruction checks and nonsense items, and asks for two failures unless the
        study takes under five minutes. All other checks test judgement. They can justify leaving out someone’s ratings,
        but not withholding their pay.
      </Notice>
    </>
  )
}
