'use client'

import { useEffect, useState, type ReactElement } from 'react'
import { callApi } from '@/app/_ui/call-api'
import { Select } from '@/app/_ui/field'
import { optionsOfQuestion } from '@/inference/metrics/judge/question-options'
import type { OptionValues } from '../_form/option-fields'

const LATEST_STUDIES = 20

async function questionsOf(
  projectId: string,
): Promise<{ label: string; needsColumn: boolean; options: OptionValues }[]> {
  const { items } = await callApi('GET /projects/{projectId}/studies', { projectId, limit: LATEST_STUDIES })
  const studies = await Promise.all(
    items.map(({ id }) => callApi('GET /projects/{projectId}/studies/{studyId}', { projectId, studyId: id })),
  )
  return studies.flatMap(({ name, design }) =>
    design.criteria.flatMap((criterion) => {
      const options = optionsOfQuestion(criterion)
      if (!options) return []
      // The judge sees only the texts, so it could not fill in a column's value.
      const needsColumn = /\{[^{}]+\}/.test(criterion.question)
      const label = `${name}: ${criterion.label}${needsColumn ? ' (depends on a column)' : ''}`
      return [{ label, needsColumn, options: { ...options, showSource: criterion.showsSource } }]
    }),
  )
}

/** Gives the LLM judge the question and the answers that a study's raters get. */
export function StudyQuestion({
  projectId,
  onPick,
}: {
  projectId: string
  onPick: (options: OptionValues) => void
}): ReactElement {
  const [questions, setQuestions] = useState<Awaited<ReturnType<typeof questionsOf>>>([])
  const [error, setError] = useState<string>()
  useEffect(() => {
    questionsOf(projectId).then(setQuestions, ({ message }: Error) => setError(message))
  }, [projectId])
  return (
    <Select
      label="Ask the judge a study’s question"
      hint="This fills in its options above. It can answer scales, categories and comparisons."
      error={error}
      className="mt-4 max-w-md"
      defaultValue=""
      onChange={({ target }) => onPick(questions[Number(target.value)].options)}
    >
      <option value="" disabled>
        Choose a criterion…
      </option>
      {questions.map(({ label, needsColumn }, index) => (
        <option key={index} value={index} disabled={needsColumn}>
          {label}
        </option>
      ))}
    </Select>
  )
}
