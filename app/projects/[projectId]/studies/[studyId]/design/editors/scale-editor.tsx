import type { ReactElement } from 'react'
import { isSlider, labelledPoints, wordedPoints, type ScaleQuestion } from '@/core/questions/scale'
import { NumberAt, TextAt } from '../controls'
import type { QuestionEditor } from './editor'

function Settings({ at, question }: { at: string; question: ScaleQuestion }): ReactElement {
  return (
    <>
      <div className="grid grid-cols-2 gap-3 sm:grid-cols-[1fr_5.5rem_5.5rem]">
        <TextAt path={`${at}.question`} label="Question or statement" className="max-sm:col-span-2" />
        <NumberAt path={`${at}.min`} label="Lowest" />
        <NumberAt path={`${at}.max`} label="Highest" />
      </div>
      <div className="grid grid-cols-[repeat(auto-fit,minmax(7.5rem,1fr))] gap-3">
        {labelledPoints(question).map((point) => (
          <TextAt key={point} path={`${at}.labels.${point}`} label={`Words for ${point}`} />
        ))}
      </div>
      {isSlider(question) && <p className="text-muted text-xs">With more than eleven points, this is a slider.</p>}
    </>
  )
}

function Expectation({ at }: { at: string }): ReactElement {
  return (
    <>
      <NumberAt path={`${at}.min`} label="From" />
      <NumberAt path={`${at}.max`} label="To" />
    </>
  )
}

export const scaleEditor: QuestionEditor<ScaleQuestion, { min: number; max: number }> = {
  blank: { kind: 'scale', question: '', min: 1, max: 5, labels: {} },
  Settings,
  tidy: (question) => ({
    labels: Object.fromEntries(wordedPoints(question).map((point) => [point, question.labels[point]])),
  }),
  anyAnswer: ({ min, max }) => ({ min, max }),
  Expectation,
}
