import type { ReactElement } from 'react'
import { Select } from '@/app/_ui/field'
import type { TextQuestion } from '@/core/questions/text'
import { SwitchAt, TextAt } from '../controls'
import { useDraft } from '../draft'
import type { ExpectationProps, QuestionEditor } from './editor'

function Expectation({ at, question, expected: { changed } }: ExpectationProps<TextQuestion>): ReactElement {
  const { set, errorAt } = useDraft()
  return (
    <>
      {(question.correction || changed !== undefined) && (
        <Select
          label="The text is"
          value={String(changed ?? '')}
          error={errorAt(`${at}.changed`)}
          onChange={({ target: { value } }) => set(`${at}.changed`, value === '' ? undefined : value === 'true')}
        >
          <option value="true">Changed</option>
          <option value="false">Left as it is</option>
          <option value="">Changed or not</option>
        </Select>
      )}
      <TextAt optional path={`${at}.words`} label="The answer holds these words" />
    </>
  )
}

export const textEditor: QuestionEditor<TextQuestion> = {
  title: 'Free text, or a correction',
  blank: { kind: 'text', question: '', correction: false, required: true },
  Settings: ({ at }) => (
    <>
      <SwitchAt
        path={`${at}.correction`}
        label="Raters correct the output"
        hint="The box starts with the output, and the results say how much was changed (TER)."
      />
      <SwitchAt path={`${at}.required`} label="Needs an answer" />
    </>
  ),
  firstExpected: ({ correction }) => (correction ? { changed: true } : {}),
  Expectation,
}
