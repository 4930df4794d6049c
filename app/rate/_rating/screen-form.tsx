'use client'

import { clsx } from 'clsx'
import { useEffect, useRef, useState, type ReactElement, type ReactNode } from 'react'
import { criteriaOfScreen } from '@/core/questions/question'
import { repairText } from '@/core/repair-text'
import type { Submission } from '@/lib/annotation/submit-screen'
import type { Feedback } from '@/lib/studies/feedback'
import type { Answers, Briefing, ShownScreen } from '@/lib/studies/screen'
import { useKept } from '../../_ui/browser-store'
import { Button } from '../../_ui/button'
import { Textarea } from '../../_ui/field'
import { Markdown } from '../../_ui/markdown'
import { Notice } from '../../_ui/notice'
import { PinnedSource } from './pinned-source'
import { QuestionField } from './question-field'
import { ShownText } from './shown-text'
import { SkipDialog } from './skip-dialog'
import { useActiveTime } from './use-active-time'
import { useAnswers } from './use-answers'
import { letterAt, words } from './words'

interface ScreenFormProps {
  briefing: Briefing
  screen: ShownScreen
  /** For a correction: the answer so far, and the way out. */
  earlier?: { answers: Answers; comment: string; onCancel: () => void }
  /** Where what the rater has entered survives a reload. */
  draftKey?: string
  busy?: boolean
  feedback?: Feedback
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
  note,
  onSubmit,
  onContinue,
}: ScreenFormProps): ReactElement {
  const t = words[briefing.language]
  const { source, outputs } = screen
  const criteria = criteriaOfScreen(briefing.criteria, source !== null)
  const form = useRef<HTMLFormElement>(null)
  const locked = Boolean(busy || feedback)
  const sheet = useAnswers({ criteria, outputs: outputs.length, draftKey, initial: earlier?.answers, locked, form })
  const activeMs = useActiveTime()
  const [notes, setNotes] = useKept<Notes>(draftKey && `${draftKey}:notes`, { comment: earlier?.comment || undefined })
  const { comment } = notes
  const write = (changed: Notes): void => setNotes({ ...notes, ...changed })
  const [tried, setTried] = useState(false)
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
    setTried(true)
    if (sheet.open.length > 0) sheet.goTo(sheet.open[0])
    else send({ answers: sheet.answers })
  }

  const wide = outputs.length > 1
  const width = wide ? 'max-w-6xl' : 'max-w-2xl'
  // A single text gets room to spare, so that the buttons below it stay in place from screen to screen.
  const roomInRem = (source === null ? 19 : 24) + 7 * criteria.length
  const text = { lang: briefing.textLang, emptyText: t.emptyText }
  const original = source !== null && <ShownText heading={t.original} text={source} {...text} />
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
        <div
          className={clsx(
            'mx-auto mb-auto w-full gap-4 px-3 py-4 sm:px-6 sm:py-6',
            width,
            wide ? 'grid lg:grid-cols-[5fr_6fr] lg:gap-x-6' : 'flex flex-col',
          )}
          style={wide ? undefined : { minHeight: `min(100dvh - 8rem, ${roomInRem}rem)` }}
        >
          {(screen.practice || earlier) && (
            <p className="text-accent col-span-full text-sm font-semibold">
              {screen.practice ? t.practice(screen.practice.number, screen.practice.of) : t.correcting}
            </p>
          )}
          {original &&
            (wide ? (
              <PinnedSource t={t}>{original}</PinnedSource>
            ) : (
              <section aria-label={t.original} className="bg-sunken min-w-0 rounded-xl border p-4 sm:p-5">
                {original}
              </section>
            ))}
          <div className="flex min-w-0 flex-1 flex-col gap-4">
            {outputs.map((output, index) => {
              const heading = wide ? t.version(letterAt(index)) : source === null ? t.text : t.rewritten
              return (
                <section
                  key={index}
                  aria-label={heading}
                  className={clsx(
                    'bg-surface flex grow flex-col scroll-mb-24 rounded-xl border shadow-xs',
                    wide ? 'scroll-mt-[32dvh] lg:scroll-mt-6' : 'scroll-mt-96',
                  )}
                >
                  <div className="grow border-b p-4 sm:p-5">
                    <ShownText
                      heading={heading}
                      text={output}
                      against={briefing.highlightDifferences ? source : null}
                      {...text}
                    />
                  </div>
                  <div className="p-1.5 sm:p-2">
                    {criteria.map((criterion, place) => {
                      const question = index * criteria.length + place
                      return (
                        <QuestionField
                          key={criterion.name}
                          {...{ t, criterion }}
                          name={`question-${question}`}
                          value={sheet.answers[index][criterion.name]}
                          current={question === sheet.current && !locked}
                          missed={tried && sheet.open.includes(question)}
                          verdict={feedback?.output === index ? feedback.verdicts[criterion.name] : undefined}
                          onChange={(value) => sheet.answer(question, value)}
                          onFocus={() => sheet.setCurrent(question)}
                        />
                      )
                    })}
                  </div>
                </section>
              )
            })}
            {comment !== undefined && (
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
            )}
          </div>
        </div>
        <div className="bg-surface sticky bottom-0 z-20 border-t">
          <div className={clsx('mx-auto space-y-2 px-3 py-2.5 sm:px-6', width)}>
            {note}
            {feedback && (
              <Notice tone={feedback.passed ? 'good' : 'warn'} title={feedback.passed ? t.passed : t.failed}>
                <Markdown>{feedback.text}</Markdown>
              </Notice>
            )}
            {tried && sheet.open.length > 0 && <Notice tone="warn">{t.unanswered(sheet.open.length)}</Notice>}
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
              <p className="text-muted hidden flex-1 px-2 text-right text-xs sm:pointer-fine:block">{t.keys}</p>
              <Button
                type="submit"
                variant="primary"
                size="large"
                className="ml-auto touch-manipulation max-sm:px-4"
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
