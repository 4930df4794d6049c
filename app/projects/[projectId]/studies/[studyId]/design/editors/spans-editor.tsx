import { useState, type ReactElement } from 'react'
import { MarkableText } from '@/app/rate/_rating/marking/markable-text'
import { textOf } from '@/app/rate/_rating/marking/pieces'
import { stretchOf, type Selection } from '@/app/rate/_rating/marking/selection'
import { usualSeverities, type SpansQuestion } from '@/core/questions/spans'
import { filledLines, LinesAt, NumberAt, RowsAt, SwitchAt, TextAt } from '../controls'
import { useDraft } from '../draft'
import { Select } from '@/app/_ui/field'
import type { ExpectationProps, QuestionEditor } from './editor'

/** The words of the expected error, selected as a rater would, or typed. */
function ExpectedWords({
  at,
  question,
  expected,
  text,
}: ExpectationProps<SpansQuestion> & { text: string }): ReactElement {
  const { set, fixed } = useDraft()
  const [selected, setSelected] = useState<Selection>()
  const wordsOf = (selection?: Selection): string | undefined => selection && textOf(text, stretchOf(selection, []))
  function select(selection: Selection | undefined): void {
    setSelected(selection)
    set(`${at}.words`, wordsOf(selection))
  }
  const selection = wordsOf(selected) === expected.words ? selected : undefined
  return (
    <>
      <TextAt
        optional
        path={`${at}.words`}
        label="A mark touches these words"
        hint="Without words, any mark is right."
      />
      {text && !fixed && (
        <div className="bg-surface col-span-full rounded-lg border border-dashed p-3">
          <p className="text-muted mb-1 text-xs font-medium">Or select them here, as a rater would</p>
          <p dir="auto" className="font-serif wrap-break-word whitespace-pre-wrap">
            <MarkableText
              text={text}
              side="output"
              marking={{ name: at, criterion: question, marks: [], selection, select }}
            />
          </p>
        </div>
      )}
    </>
  )
}

function Expectation(props: ExpectationProps<SpansQuestion>): ReactElement {
  const { at, expected, texts } = props
  const { set, errorAt } = useDraft()
  return (
    <>
      <Select
        label="The text has"
        value={String(expected.errors)}
        error={errorAt(`${at}.errors`)}
        onChange={({ target }) => set(at, { ...expected, errors: target.value === 'true', words: undefined })}
      >
        {expected.errors === undefined && <option value="undefined">Choose…</option>}
        <option value="true">Errors</option>
        <option value="false">No errors</option>
      </Select>
      {texts && expected.errors && <ExpectedWords {...props} text={texts.output} />}
    </>
  )
}

export const spansEditor: QuestionEditor<SpansQuestion> = {
  title: 'Errors marked in the text',
  blank: { kind: 'spans', question: '', severities: usualSeverities, categories: [], omissions: true },
  Settings: ({ at }) => (
    <>
      <RowsAt
        path={`${at}.severities`}
        noun="severity"
        blank={{ label: '', weight: 1 }}
        columns="max-w-sm grid-cols-[1fr_6rem]"
      >
        {(row, number) => (
          <>
            <TextAt path={`${row}.label`} label={`Severity ${number}`} />
            <NumberAt path={`${row}.weight`} label="Penalty" step="any" />
          </>
        )}
      </RowsAt>
      <LinesAt
        path={`${at}.categories`}
        label="Kinds of error, one per line"
        hint="Raters may give each mark one of them. Leave it empty for severities alone."
      />
      <SwitchAt path={`${at}.omissions`} label="Raters may mark in the source what the output leaves out" />
    </>
  ),
  tidy: ({ categories }) => ({ categories: filledLines(categories) }),
  firstExpected: () => ({ errors: true }),
  Expectation,
}
