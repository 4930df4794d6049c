'use client'

import { useState } from 'react'
import { askedAnswers, isAsked, openQuestions } from '@/core/questions/answers'
import type { Answer, AskedCriterion } from '@/core/questions/question'
import type { Span } from '@/core/questions/spans'
import type { Answers, ShownScreen } from '@/lib/studies/screen'
import { useKept } from '../../_ui/browser-store'
import type { InputValue } from './inputs/list'
import type { Ranks } from './inputs/ranks'
import { isUnfinished, type Marking, type Selection } from './marking/selection'

/** A question at its place on a screen. */
export interface Asked {
  id: string
  criterion: AskedCriterion
  /** Null for a comparison, which is about all outputs. */
  output: number | null
  value: InputValue | undefined
  /** The screen cannot be submitted before this is answered. */
  open: boolean
  onChange: (value: InputValue | undefined) => void
  marking?: Marking
}

export interface AnswerSheet {
  /** What would be sent. */
  answers: Answers
  /** In the order shown, without those that an earlier answer rules out. */
  questions: Asked[]
  /** The one that the next key answers. */
  current: Asked
  setCurrent: (id: string) => void
}

interface Options {
  criteria: AskedCriterion[]
  screen: ShownScreen
  /** Where unsent answers survive a reload. */
  draftKey?: string
  initial?: Answers
  locked: boolean
}

/** Optional questions too. */
export const isUnanswered = ({ open, value }: Asked): boolean => open || value === undefined

function withAnswer(given: Answers[number], name: string, answer: Answer | undefined): Answers[number] {
  const { [name]: _old, ...others } = given
  return answer === undefined ? others : { ...others, [name]: answer }
}

/** A screen's questions, and the answers that they have so far. */
export function useAnswers({ criteria, screen, draftKey, initial, locked }: Options): AnswerSheet {
  // The draft keeps the answers of hidden questions, so that one slip does not cost a rater their marks or their text.
  const [draft, setDraft] = useKept<Answers>(draftKey, initial ?? screen.outputs.map(() => ({})))
  const answers = askedAnswers(criteria, draft)
  const open = openQuestions(criteria, screen, answers)
  const [selected, setSelected] = useState<{ id: string; selection?: Selection }>()

  const [currentId, setCurrentId] = useState<string>()
  function setCurrent(id: string): void {
    setCurrentId(id)
    setSelected((old) => (old?.id === id || isUnfinished(old?.selection) ? old : undefined))
  }

  function ask(criterion: AskedCriterion, output: number | null): Asked {
    const { name } = criterion
    const id = `question-${output ?? 'all'}-${name}`
    const value = output === null ? (answers.map((given) => given[name]) as Ranks) : answers[output][name]
    function onChange(changed: InputValue | undefined): void {
      if (locked) return
      if (output === null) setDraft(draft.map((given, at) => withAnswer(given, name, (changed as Ranks)[at])))
      else setDraft(draft.with(output, withAnswer(draft[output], name, changed as Answer)))
    }
    function select(selection: Selection | undefined): void {
      if (locked) return
      setCurrentId(id)
      setSelected({ id, selection })
    }
    const selection = selected?.id === id && !locked ? selected.selection : undefined
    return {
      ...{ id, criterion, output, value, onChange },
      open:
        isUnfinished(selection) || open.some((each) => each.criterion === criterion && each.output === (output ?? 0)),
      ...(criterion.kind === 'spans' && {
        marking: { name: id, criterion, marks: (value ?? []) as Span[], selection, select },
      }),
    }
  }

  const questions = criteria.some(({ kind }) => kind === 'comparison')
    ? criteria.map((criterion) => ask(criterion, null))
    : answers.flatMap((given, output) =>
        criteria.filter((criterion) => isAsked(criterion, given, criteria)).map((criterion) => ask(criterion, output)),
      )
  const first = questions.find((question) => initial || isUnanswered(question)) ?? questions[0]
  const current = questions.find(({ id }) => id === currentId) ?? first
  // After a reload, the keys go on where the draft ends. From then on, only the rater moves them.
  if (current.id !== currentId) setCurrentId(current.id)
  return { answers, questions, current, setCurrent }
}
