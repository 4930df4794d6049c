import type { ReactElement } from 'react'
import { Choice } from '@/app/rate/_rating/inputs/choice'
import { labelsOf, type CategoryQuestion } from '@/core/questions/category'
import { ChoiceAt, RowsAt, SwitchAt, TextAt } from '../controls'
import { useDraft } from '../draft'
import type { ExpectationProps, QuestionEditor } from './editor'

const filledLabels = (question: CategoryQuestion): string[] => [...new Set(labelsOf(question).filter(Boolean))]

function Expectation({
  at,
  question,
  expected: { labels = [] },
  texts,
}: ExpectationProps<CategoryQuestion>): ReactElement {
  const { set, errorAt } = useDraft()
  const error = errorAt(`${at}.labels`)
  const known = filledLabels(question)
  const toggle = (label: string): void =>
    set(
      `${at}.labels`,
      known.filter((each) => labels.includes(each) !== (each === label)),
    )
  return (
    <fieldset className="col-span-full min-w-0" tabIndex={-1} data-invalid={error && true}>
      <legend className="mb-1 text-sm font-medium">
        {texts ? 'Any of these is right' : 'Has any of these labels'}
      </legend>
      <div className="grid grid-cols-2 gap-1.5 sm:grid-cols-4">
        {known.map((label) => (
          <Choice key={label} small type="checkbox" chosen={labels.includes(label)} onChange={() => toggle(label)}>
            {label}
          </Choice>
        ))}
      </div>
      {error && <p className="text-bad mt-1 text-xs font-medium">{error}</p>}
    </fieldset>
  )
}

export const categoryEditor: QuestionEditor<CategoryQuestion> = {
  title: 'Labels to choose from',
  blank: { kind: 'category', question: '', choices: [{ label: '' }, { label: '' }], several: false },
  Settings: ({ at }) => (
    <>
      <RowsAt path={`${at}.choices`} noun="choice" blank={{ label: '' }} columns="sm:grid-cols-[1fr_2fr]">
        {(row, number) => (
          <>
            <TextAt path={`${row}.label`} label={`Choice ${number}`} />
            <TextAt optional path={`${row}.hint`} label="Explanation (optional)" />
          </>
        )}
      </RowsAt>
      <SwitchAt path={`${at}.several`} label="Raters may choose several" />
    </>
  ),
  more: {
    fields: ['checkLabel'],
    Settings: ({ at, question }) => (
      <ChoiceAt
        optional
        path={`${at}.checkLabel`}
        label="The label of a plainly bad text"
        hint="Automatic checks expect it."
        className="max-w-sm"
        options={[['', 'None'], ...filledLabels(question).map((label) => [label, label] as const)]}
      />
    ),
  },
  firstExpected: () => ({ labels: [] }),
  Expectation,
}
