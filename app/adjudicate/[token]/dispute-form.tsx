'use client'

import { clsx } from 'clsx'
import { useEffect, useRef, useState, type ReactElement } from 'react'
import type { AskedCriterion } from '@/core/questions/question'
import { repairText } from '@/core/repair-text'
import type { Dispute } from '@/lib/adjudication/open-dispute'
import type { Ballot } from '@/lib/adjudication/tally'
import type { Briefing } from '@/lib/studies/screen'
import type { Sent } from '../../api/v1/_endpoints/routes'
import { forget, kept, useKept } from '../../_ui/browser-store'
import { Button } from '../../_ui/button'
import type { ApiError } from '../../_ui/call-api'
import { Textarea } from '../../_ui/field'
import { counted, dateTime } from '../../_ui/format'
import { Notice } from '../../_ui/notice'
import type { Ranks } from '../../rate/_rating/inputs/ranks'
import { QuestionField } from '../../rate/_rating/question-field'
import { ScreenLayout, widthOf } from '../../rate/_rating/screen-layout'
import { useAnswers, type Asked } from '../../rate/_rating/use-answers'
import { useKeyboard } from '../../rate/_rating/use-keyboard'
import { wordsOf } from '../../rate/_rating/words'
import { AnswerView } from '../_answers/answer-view'
import type { Desk } from './use-desk'

interface DisputeFormProps {
  desk: Desk
  briefing: Briefing
  dispute: Sent<Dispute>
  reload: () => Promise<void>
  /** Drops what has not been saved. */
  discard: () => void
}

const deciders = { you: 'You', researcher: 'A researcher', expert: 'An expert' }

/** The raters' parts of the page are in the study's language, and the rest is not. */
const ENGLISH = { lang: 'en', dir: 'ltr' }

/** One dispute, with the raters' own layout, input and keys. */
export function DisputeForm({ desk, briefing, dispute, reload, discard }: DisputeFormProps): ReactElement {
  const { screen, decisions, after, progress, sourceSeen } = dispute
  const named = (name: string): AskedCriterion => briefing.criteria.find((each) => each.name === name)!
  // Whatever this question depends on is settled, and a final answer is never optional.
  const criterion = { ...named(screen.criteria[0]), onlyIf: undefined, required: true }
  const inForce = decisions.at(-1)
  const draftKey = desk.draftKey(screen.id)

  const [busy, setBusy] = useState(false)
  const [problem, setProblem] = useState<string>()
  const locked = busy || sourceSeen
  const initial = inForce?.answer.map((answer) => ({ [criterion.name]: answer }))
  const sheet = useAnswers({ criteria: [criterion], screen, draftKey, initial, locked })
  const [{ reason }, setNotes] = useKept(`${draftKey}:reason`, { reason: inForce?.by === 'you' ? inForce.reason : '' })
  const form = useRef<HTMLFormElement>(null)
  const { inputs, goTo } = useKeyboard(sheet, form, locked)
  const [attempted, setAttempted] = useState(false)
  useEffect(() => {
    scrollTo(0, 0)
    form.current?.focus({ preventScroll: true })
  }, [])

  async function attempt(work: () => Promise<void>): Promise<void> {
    setBusy(true)
    setProblem(undefined)
    try {
      await work()
    } catch (failure) {
      const { status, message, fields } = failure as ApiError
      // The other decision appears, and the button then replaces it.
      if (status === 409) await reload()
      const overtaken = fields.some(({ path }) => path === 'replaces')
      setProblem(
        `${message} ${overtaken ? 'Read that decision below. You can replace it, or leave it.' : 'What you entered stays here.'}`,
      )
    }
    setBusy(false)
  }

  async function save(): Promise<void> {
    const answer = sheet.answers.map((given) => given[criterion.name])
    const replaces = inForce?.revision ?? 0
    await desk.call('POST /adjudicate/disputes/{disputeId}/decisions', {
      disputeId: screen.id,
      answer,
      reason,
      replaces,
    })
    forget(draftKey)
    // The decision is stored. If the next one cannot be had, the overview says why.
    await desk.goOn(screen.id).catch(() => desk.go({}))
  }

  function submit(): void {
    if (locked) return
    if (!sheet.current.open && reason.trim() !== '') return void attempt(save)
    // Enter after an answer only moves on to the reason, which is no mistake.
    setAttempted(sheet.current.open || document.activeElement?.closest('#reason, button[type=submit]') != null)
    goTo(sheet.current.open ? sheet.current.id : 'reason')
  }

  const view = (answer: Ballot, of: AskedCriterion = criterion): ReactElement => (
    <AnswerView criterion={of} answer={answer} texts={screen} lang={briefing.textLang} />
  )
  const raters = dispute.answers.reduce((all, vote) => all + vote.raters, 0)

  function field({ id, output, value, open, onChange, marking }: Asked): ReactElement {
    function take(answer: Ballot): void {
      onChange(output === null ? (answer as Ranks) : answer[0])
      // The button gives up the focus, or Enter would press it again.
      goTo(id)
    }
    return (
      <div key={id}>
        <div {...ENGLISH} className="space-y-1 p-2 text-sm sm:p-3">
          <h2 className="text-muted text-xs font-semibold tracking-wider uppercase">What the raters said</h2>
          {raters === 0 && <p>No rater’s answer to this question counts.</p>}
          <ul aria-label="What the raters said" className="divide-y">
            {dispute.answers.map(({ answer, raters: some }, at) => (
              <li key={at} className="flex items-baseline gap-3 py-1">
                <span className="text-muted w-12 shrink-0 tabular-nums">
                  {some} of {raters}
                </span>
                {view(answer)}
                {!sourceSeen && (
                  <Button variant="quiet" size="small" className="ms-auto" onClick={() => take(answer)}>
                    Use this
                  </Button>
                )}
              </li>
            ))}
          </ul>
        </div>
        <QuestionField
          {...{ value, onChange, marking }}
          t={wordsOf(briefing)}
          name={id}
          criterion={{ ...criterion, question: screen.questions?.[0][criterion.name] ?? criterion.question }}
          texts={{ source: screen.source, outputs: screen.outputs, lang: briefing.textLang }}
          ref={(keys) => void inputs.set(id, keys)}
          current={!locked}
          missed={attempted && open}
          onFocus={() => sheet.setCurrent(id)}
        />
        {/* The raters' keys go from fieldset to fieldset, so a finished answer leads here. */}
        <fieldset id="reason" tabIndex={-1} {...ENGLISH} className="min-w-0 scroll-mb-24 p-2 outline-none sm:p-3">
          <Textarea
            label="Your reason"
            data-answer
            data-takes-focus
            dir="auto"
            rows={2}
            maxLength={2000}
            value={reason}
            readOnly={locked}
            error={
              attempted && !open && reason.trim() === '' ? 'Say in a few words why this answer is right.' : undefined
            }
            hint={`It is exported with the answer, and later raters may read it as feedback${output === null ? ', with the versions in another order' : ''}.`}
            onChange={({ target }) => setNotes({ reason: repairText(target.value) })}
          />
        </fieldset>
      </div>
    )
  }

  const above = (
    <div {...ENGLISH} className="col-span-full space-y-2 text-sm">
      <p className="flex flex-wrap justify-between gap-x-4 tabular-nums">
        <span className="text-accent font-semibold">
          {inForce ? 'Decided' : `${dispute.disagreement}% disagreement`}
        </span>
        <span className="text-muted">
          {progress.decided.toLocaleString('en')} decided · {(progress.open + progress.heldBack).toLocaleString('en')}{' '}
          to go
        </span>
      </p>
      {after && (
        <div>
          This is asked because {named(after.criterion).label} was settled as:{' '}
          {view(after.answer, named(after.criterion))}
        </div>
      )}
      {sourceSeen && (
        <Notice>This text is judged without its original, which you have seen. So you can only read this page.</Notice>
      )}
      {dispute.ratingsChanged && (
        <Notice tone="warn">The ratings have changed since this was decided. Save it again if it still holds.</Notice>
      )}
      {dispute.openElsewhere && !inForce && <Notice>Another adjudicator has this dispute open too.</Notice>}
    </div>
  )

  const below = inForce && (
    <section {...ENGLISH} aria-label="Decisions" className="bg-surface rounded-xl border text-sm">
      <h2 className="text-muted px-4 pt-3 text-xs font-semibold tracking-wider uppercase">
        {counted(decisions.length, 'decision')} so far
      </h2>
      <ol className="divide-y">
        {decisions.toReversed().map((decision) => (
          <li key={decision.revision} className="space-y-1 px-4 py-3">
            <p className="text-muted text-xs">
              {deciders[decision.by]} · {dateTime(decision.at)} · {decision === inForce ? 'in force' : 'replaced'}
            </p>
            <div>{view(decision.answer)}</div>
            <p dir="auto" className="wrap-anywhere whitespace-pre-wrap">
              {decision.reason}
            </p>
          </li>
        ))}
      </ol>
    </section>
  )

  return (
    <form
      ref={form}
      tabIndex={-1}
      noValidate
      aria-busy={busy}
      data-dispute={screen.id}
      className="flex flex-1 flex-col outline-none"
      onSubmit={(event) => {
        event.preventDefault()
        submit()
      }}
    >
      <ScreenLayout {...{ briefing, screen, sheet, field, above, below }} />
      <div {...ENGLISH} className="bg-surface sticky bottom-0 z-20 border-t">
        <div className={clsx('mx-auto space-y-2 px-3 py-2.5 sm:px-6', widthOf(screen, sheet))}>
          {problem && <Notice tone="bad">{problem}</Notice>}
          <div className="flex flex-wrap items-center gap-1">
            <Button
              variant="quiet"
              className="max-sm:px-1.5"
              disabled={busy}
              onClick={() => attempt(() => desk.goOn(screen.id))}
            >
              {inForce ? 'Leave it' : 'Later'}
            </Button>
            {inForce && kept(draftKey).length > 0 && (
              <Button variant="quiet" className="max-sm:px-1.5" disabled={busy} onClick={discard}>
                Discard mine
              </Button>
            )}
            <Button
              type="submit"
              variant="primary"
              size="large"
              className="ms-auto max-sm:px-4"
              aria-disabled={busy}
              disabled={sourceSeen}
            >
              {inForce ? 'Replace' : 'Decide'}
              <kbd aria-hidden className="rounded border border-current/50 px-1 font-sans text-xs max-sm:hidden">
                Enter
              </kbd>
            </Button>
          </div>
        </div>
      </div>
    </form>
  )
}
