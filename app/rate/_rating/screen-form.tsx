'use client'

import { clsx } from 'clsx'
import { useEffect, useRef, useState, type ReactElement, type ReactNode } from 'react'
import { repairText } from '@/core/repair-text'
import type { Submission } from '@/lib/annotation/submit-screen'
import type { Feedback } from '@/lib/studies/feedback'
import type { Answers, Briefing, ShownScreen } from '@/lib/studies/screen'
import { useKept } from '../../_ui/browser-store'
import { Button } from '../../_ui/button'
import { Textarea } from '../../_ui/field'
import { Markdown } from '../../_ui/markdown'
import { Notice } from '../../_ui/notice'
import { QuestionField } from './question-field'
import { ScreenLayout, widthOf } from './screen-layout'
import { SkipDialog } from './skip-dialog'
import { useActiveTime } from './use-active-time'
import { useAnswers, type Asked } from './use-answers'
import { useKeyboard } from './use-keyboard'
import { letterAt, wordsOf } from './words'

interface ScreenFormProps {
  briefing: Briefing
  screen: ShownScreen
  /** For a correction: the answer so far, and the way out. */
  earlier?: { answers: Answers; comment: string; onCancel: () => void }
  /** Where what the rater has entered survives a reload. */
  draftKey?: string
  busy?: boolean
  feedback?: Feedback
  /** After this feedback, the rater gets another try. */
  comesAgain?: boolean
  note?: ReactNode
  onSubmit: (submission: Omit<Submission, 'key'>) => void
  onContinue?: () => void
}

/** What a rater writes beside their answers. Without `comment`, the box for it is closed. */
interface Notes {
  comment?: string
  skipReason?: string
  skipping?: boolean
}

/** Continue takes the place of Submit. It rests this long, so that a double tap does not skip the feedback. */
const FEEDBACK_MS = 700

/** One screen. Give it the screen's id as its key, so that each starts empty. */
export function ScreenForm({
  briefing,
  screen,
  earlier,
  draftKey,
  busy,
  feedback,
  comesAgain,
  note,
  onSubmit,
  onContinue,
}: ScreenFormProps): ReactElement {
  const t = wordsOf(briefing)
  const criteria = briefing.criteria.filter(({ name }) => screen.criteria.includes(name))
  const form = useRef<HTMLFormElement>(null)
  const locked = Boolean(busy || feedback)
  const sheet = useAnswers({ criteria, screen, draftKey, initial: earlier?.answers, locked })
  const { inputs, goTo } = useKeyboard(sheet, form, locked)
  const activeMs = useActiveTime()
  const [notes, setNotes] = useKept<Notes>(draftKey && `${draftKey}:notes`, { comment: earlier?.comment || undefined })
  const { comment } = notes
  const write = (changed: Notes): void => setNotes({ ...notes, ...changed })
  const open = sheet.questions.filter((question) => question.open)
  // A question that appears after an attempt to submit has not been missed.
  const [openAtAttempt, setOpenAtAttempt] = useState<string[]>([])
  const missed = open.filter(({ id }) => openAtAttempt.includes(id))
  useEffect(() => {
    scrollTo(0, 0)
    form.current?.focus({ preventScroll: true })
  }, [])

  const [feedbackSeen, setFeedbackSeen] = useState(false)
  const resting = Boolean(feedback) && !feedbackSeen
  useEffect(() => {
    if (!resting) return
    const timer = setTimeout(() => setFeedbackSeen(true), FEEDBACK_MS)
    return () => clearTimeout(timer)
  }, [resting])

  const send = ({ answers, skipReason }: Pick<Submission, 'answers' | 'skipReason'>): void =>
    onSubmit({
      screenId: screen.id,
      answers,
      corrects: Boolean(earlier),
      // Pasted text can hold characters for which the server would refuse the whole answer.
      skipReason: skipReason && repairText(skipReason),
      comment: comment && repairText(comment),
      activeMs: activeMs(),
    })

  function submit(): void {
    if (busy || resting) return
    if (feedback) return onContinue?.()
    setOpenAtAttempt(open.map(({ id }) => id))
    if (open.length > 0) goTo(open[0].id)
    else send({ answers: sheet.answers })
  }

  function verdictOn({ criterion, output }: Asked): { right: boolean; text: string } | undefined {
    const verdict = feedback?.verdicts[criterion.name]
    if (!feedback || !verdict || (output !== null && output !== feedback.output)) return undefined
    const misplaced = output === null && (verdict === 'too-low' || verdict === 'too-high')
    const text = misplaced ? t[`misplaced.${verdict}`]({ letter: letterAt(feedback.output) }) : t[`verdicts.${verdict}`]
    return { right: verdict === 'right', text }
  }

  function field(asked: Asked): ReactElement {
    const { id, criterion, output, value, onChange, marking } = asked
    const question = screen.questions?.[output ?? 0][criterion.name] ?? criterion.question
    const outputs = output === null ? screen.outputs : [screen.outputs[output]]
    return (
      <QuestionField
        key={id}
        {...{ t, value, onChange, marking }}
        name={id}
        criterion={{ ...criterion, question }}
        texts={{ source: screen.source, outputs, lang: briefing.textLang }}
        ref={(keys) => void inputs.set(id, keys)}
        current={id === sheet.current.id && !locked}
        missed={missed.includes(asked)}
        verdict={verdictOn(asked)}
        onFocus={() => sheet.setCurrent(id)}
      />
    )
  }

  return (
    <>
      <form
        ref={form}
        tabIndex={-1}
        noValidate
        aria-busy={busy}
        data-screen={screen.id}
        className="flex flex-1 flex-col outline-none"
        onSubmit={(event) => {
          event.preventDefault()
          submit()
        }}
      >
        <ScreenLayout
          {...{ briefing, screen, sheet, field }}
          above={
            (screen.practice || earlier) && (
              <p className="text-accent col-span-full text-sm font-semibold">
                {screen.practice
                  ? t[screen.practice.again ? 'practiceAgain' : 'practice']({
                      number: screen.practice.number,
                      total: screen.practice.of,
                    })
                  : t.correcting}
              </p>
            )
          }
          below={
            comment !== undefined && (
              <Textarea
                label={t.commentLabel}
                autoFocus={!earlier}
                // The browser's own scrolling would leave it behind the bar with the buttons.
                onFocus={({ target }) => target.scrollIntoView({ block: 'center' })}
                maxLength={2000}
                value={comment}
                readOnly={locked}
                onChange={({ target }) => write({ comment: target.value })}
              />
            )
          }
        />
        <div className="bg-surface sticky bottom-0 z-20 border-t">
          <div className={clsx('mx-auto space-y-2 px-3 py-2.5 sm:px-6', widthOf(screen, sheet))}>
            {note}
            {feedback && (
              <Notice tone={feedback.passed ? 'good' : 'warn'} title={feedback.passed ? t.passed : t.failed}>
                <Markdown>{feedback.text}</Markdown>
                {comesAgain && <p className="font-medium">{t.practiceRetry}</p>}
              </Notice>
            )}
            {missed.length > 0 && <Notice tone="warn">{t.unanswered({ count: open.length })}</Notice>}
            <div className="flex flex-wrap items-center gap-1">
              <Button
                variant="quiet"
                className="max-sm:px-1.5"
                disabled={locked}
                onClick={earlier?.onCancel ?? (() => write({ skipping: true }))}
              >
                {earlier ? t.cancel : t.skip}
              </Button>
              <Button
                variant="quiet"
                className="max-sm:px-1.5"
                disabled={locked || comment !== undefined}
                onClick={() => write({ comment: '' })}
              >
                {t.comment}
              </Button>
              <p className="text-muted hidden flex-1 px-2 text-end text-xs sm:pointer-fine:block">{t.keys}</p>
              <Button
                type="submit"
                variant="primary"
                size="large"
                className="ms-auto touch-manipulation max-sm:px-4"
                aria-disabled={busy}
                disabled={resting}
              >
                {feedback ? t.next : t.submit}
                <kbd aria-hidden className="rounded border border-current/50 px-1 font-sans text-xs max-sm:hidden">
                  Enter
                </kbd>
              </Button>
            </div>
          </div>
        </div>
      </form>
      {notes.skipping && (
        <SkipDialog
          t={t}
          reason={notes.skipReason ?? ''}
          onChange={(skipReason) => write({ skipReason })}
          onSkip={() => send({ skipReason: notes.skipReason })}
          onClose={() => write({ skipping: false })}
        />
      )}
    </>
  )
}
