'use client'

import { useEffect, useState, type ReactElement } from 'react'
import { callApi } from '@/app/_ui/call-api'
import { Select } from '@/app/_ui/field'
import { labelledPoints } from '@/core/questions/scale'
import type { OptionValues } from '../_form/option-fields'

const LATEST_STUDIES = 20

async function questionsOf(projectId: string): Promise<{ label: string; options: OptionValues }[]> {
  const { items } = await callApi('GET /projects/{projectId}/studies', { projectId, limit: LATEST_STUDIES })
  const studies = await Promise.all(
    items.map(({ id }) => callApi('GET /projects/{projectId}/studies/{studyId}', { projectId, studyId: id })),
  )
  return studies.flatMap(({ name, design }) =>
    design.criteria.map(({ label, question, min, max, labels, showsSource }) => {
      const words = labelledPoints({ min, max }).map((point) => labels[point])
      return {
        label: `${name}: ${label}`,
        options: { question, min, max, labels: words.join('\n'), showSource: showsSource },
      }
    }),
  )
}

/** Gives the LLM judge the question and the scale that a study's raters get. */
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
      hint="This fills in its options above."
      error={error}
      className="mt-4 max-w-md"
      defaultValue=""
      onChange={({ target }) => onPick(questions[Number(target.value)].options)}
    >
      <option value="" disabled>
        Choose a criterion…
      </option>
      {questions.map(({ label }, index) => (
        <option key={index} value={index}>
          {label}
        </option>
      ))}
    </Select>
  )
}
