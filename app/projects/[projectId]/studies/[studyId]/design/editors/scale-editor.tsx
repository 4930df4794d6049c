import { useState, type ReactElement } from 'react'
import { Button } from '@/app/_ui/button'
import { Input } from '@/app/_ui/field'
import { Notice } from '@/app/_ui/notice'
import { hasLeftOverWords, isSlider, labelledPoints, wordedPoints, type ScaleQuestion } from '@/core/questions/scale'
import { NumberAt, SwitchAt, TextAt } from '../controls'
import { useDraft } from '../draft'
import type { QuestionEditor } from './editor'

/** The points that need words, and on a slider all others that have a box for them, even one that was just emptied. */
function editedPoints(question: ScaleQuestion): number[] {
  const given = Object.keys(question.labels)
    .map(Number)
    .filter((point) => point > question.min && point < question.max)
  return [...new Set([...labelledPoints(question), ...given])].sort((a, b) => a - b)
}

/** Adds and removes words between a slider's ends. */
function InnerWords({ at, question }: { at: string; question: ScaleQuestion }): ReactElement {
  const { set } = useDraft()
  const { min, max, labels } = question
  const [typed, setTyped] = useState('')
  const point = typed === '' ? NaN : Number(typed)
  const free = Number.isInteger(point) && point > min && point < max && !(point in labels)
  function add(): void {
    if (!free) return
    set(`${at}.labels.${point}`, '')
    setTyped('')
  }
  return (
    <div className="flex flex-wrap items-end gap-2">
      <Input
        type="number"
        label="Another point"
        className="w-30"
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
        onKeyDown={(event) => {
          if (event.key !== 'Enter') return
          // Enter would otherwise save the design.
          event.preventDefault()
          add()
        }}
      />
      <Button disabled={!free} onClick={add}>
        Give it words
      </Button>
      {editedPoints(question).length > 2 && (
        <Button variant="quiet" onClick={() => set(`${at}.labels`, { [min]: labels[min], [max]: labels[max] })}>
          Remove the words between the ends
        </Button>
      )}
    </div>
  )
}

function Settings({ at, question }: { at: string; question: ScaleQuestion }): ReactElement {
  const { fixed } = useDraft()
  return (
    <>
      <div className="grid grid-cols-2 gap-3 sm:grid-cols-[7.5rem_7.5rem]">
        <NumberAt path={`${at}.min`} label="Lowest" />
        <NumberAt path={`${at}.max`} label="Highest" />
      </div>
      <div className="grid grid-cols-[repeat(auto-fit,minmax(7.5rem,1fr))] gap-3">
        {editedPoints(question).map((point) => (
          <TextAt key={point} path={`${at}.labels.${point}`} label={`Words for ${point}`} />
        ))}
      </div>
      {isSlider(question) && (
        <p className="text-muted text-xs">
          With {question.decimals ? 'decimals' : 'more than eleven points'}, this is a slider. Only its ends need words.
        </p>
      )}
      {hasLeftOverWords(question) && !fixed && (
        <Notice tone="warn">
          Some words stand on neighbouring points, as if they were left from a shorter scale. Raters will see them
          there, unless you remove them.
        </Notice>
      )}
      {isSlider(question) && !fixed && <InnerWords at={at} question={question} />}
    </>
  )
}

function Expectation({ at }: { at: string }): ReactElement {
  return (
    <>
      <NumberAt path={`${at}.min`} label="From" step="any" />
      <NumberAt path={`${at}.max`} label="To" step="any" />
    </>
  )
}

export const scaleEditor: QuestionEditor<ScaleQuestion> = {
  title: 'A scale',
  blank: { kind: 'scale', question: '', min: 1, max: 5, labels: {} },
  Settings,
  more: {
    fields: ['decimals', 'lowerIsBetter'],
    Settings: ({ at }) => (
      <>
        <NumberAt
          optional
          path={`${at}.decimals`}
          label="Decimal places"
          placeholder="None"
          hint="Up to three. They make the scale a slider."
          className="max-w-xs"
        />
        <SwitchAt
          optional
          path={`${at}.lowerIsBetter`}
          label="Lower is better"
          hint="As for a count of errors. Ranks, bold type and automatic checks follow it."
        />
      </>
    ),
  },
  tidy: (question) => ({
    labels: Object.fromEntries(wordedPoints(question).map((point) => [point, question.labels[point]])),
  }),
  firstExpected: ({ min, max }) => ({ min, max }),
  Expectation,
}
