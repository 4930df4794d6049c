'use client'

import { ArrowLeft, ListChecks } from 'lucide-react'
import { useEffect, useState, type ReactElement, type ReactNode } from 'react'
import type { OwnProgress } from '@/lib/annotation/recent-screens'
import type { Briefing } from '@/lib/studies/screen'
import { forget, useKept } from '../../_ui/browser-store'
import { Button, buttonClass } from '../../_ui/button'
import { Notice } from '../../_ui/notice'
import { Progress } from '../../_ui/progress'
import { Frame } from '../_rating/frame'
import { ProgressDialog, progressIn } from '../_rating/progress-dialog'
import { ScreenForm } from '../_rating/screen-form'
import { Stop } from '../_rating/stop'
import { draftKeyOf, raterKeyOf, useRating } from '../_rating/use-rating'
import { Welcome } from '../_rating/welcome'
import { wordsOf } from '../_rating/words'

interface RatingPageProps {
  token: string
  briefing: Briefing
  /** For a member of the project who is signed in: the address of the study's own pages. */
  studyPath?: string
}

export function RatingPage({ token, briefing, studyPath }: RatingPageProps): ReactElement {
  const t = wordsOf(briefing)
  const { step, feedback, comesAgain, note, busy, submit, advance, withdraw, call } = useRating(token)
  const [showsProgress, setShowsProgress] = useState(false)
  const correctingKey = raterKeyOf('correcting', token)
  const [earlier, setEarlier] = useKept<OwnProgress['recent'][number] | undefined>(correctingKey, undefined)
  const welcomeKey = raterKeyOf('welcome', token)
  const begun = step?.state === 'screen'
  useEffect(() => {
    if (begun) forget(welcomeKey)
  }, [begun, welcomeKey])
  // Only someone who has just finished is sent on. Whoever comes back wants this page: to correct, or to withdraw.
  const [worked, setWorked] = useState(false)
  const recruited = briefing.placeMinutes !== undefined
  const notice = note && <Notice tone={note === 'recovered' ? 'good' : 'warn'}>{t[note]}</Notice>

  function content(): ReactNode {
    const shared = { briefing, busy, note: notice }
    if (!step) return <div className="m-auto max-w-md p-4">{notice}</div>
    // A screen that release 1 left in the browser does not name its criteria, and has to be opened again.
    if (earlier?.screen.criteria && step.done !== undefined) {
      const draftKey = draftKeyOf(earlier.screen.id)
      const leave = (): void => {
        forget(draftKey)
        setEarlier(undefined)
      }
      return (
        <ScreenForm
          key={earlier.screen.id}
          {...shared}
          draftKey={draftKey}
          screen={earlier.screen}
          earlier={{ ...earlier, onCancel: leave }}
          onSubmit={(answer) => {
            // From here on the answer is delivered even after a reload, which need not open this screen again.
            forget(correctingKey)
            void submit(answer).then(leave)
          }}
        />
      )
    }
    if (step.state === 'welcome')
      return (
        <Welcome
          briefing={briefing}
          draftKey={welcomeKey}
          note={notice}
          onBegin={(answers) => advance('POST /rate/begin', answers)}
          onDecline={recruited ? () => advance('POST /rate/finish', { decline: true }) : undefined}
        />
      )
    if (step.state === 'screen') {
      return (
        <ScreenForm
          key={step.screen.id}
          {...shared}
          draftKey={draftKeyOf(step.screen.id)}
          screen={step.screen}
          feedback={feedback}
          comesAgain={comesAgain}
          onSubmit={(answer) => submit(answer).then(() => setWorked(true))}
          onContinue={() => advance('POST /rate/next', {})}
        />
      )
    }
    return (
      <Stop
        t={t}
        state={step.state}
        ending={'ending' in step ? step.ending : undefined}
        recruited={recruited}
        completion={'completion' in step ? step.completion : undefined}
        redirects={worked && !showsProgress}
      >
        {step.state === 'waiting' && <Button onClick={() => advance('POST /rate/finish', {})}>{t.finishNow}</Button>}
        {step.state === 'waiting' && recruited && step.done > 0 && (
          <p className="text-muted text-sm">{t.finishCounts}</p>
        )}
        {studyPath && Boolean(step.done) && (
          <a href={`${studyPath}/results`} className={buttonClass({ variant: 'primary', size: 'large' })}>
            {t.toResults}
          </a>
        )}
        {notice}
      </Stop>
    )
  }

  const done = step?.state === 'welcome' ? undefined : step?.done
  return (
    <Frame
      briefing={step?.state === 'welcome' ? { ...briefing, guidelines: '' } : briefing}
      banner={
        briefing.quota !== null &&
        done !== undefined && (
          <Progress label={t.progress} value={done} max={briefing.quota} className="h-1! rounded-none!" />
        )
      }
      controls={
        <>
          {studyPath && (
            <a href={studyPath} className={buttonClass({ variant: 'quiet', size: 'small' })}>
              <ArrowLeft aria-hidden className="rtl:-scale-x-100" />
              <span className="max-sm:sr-only">{t.toStudy}</span>
            </a>
          )}
          {done !== undefined && (
            <Button variant="quiet" size="small" disabled={busy} onClick={() => setShowsProgress(true)}>
              <ListChecks aria-hidden />
              <span className="sr-only">{t.progress}: </span>
              <span className="tabular-nums">{progressIn(t, done, briefing.quota)}</span>
            </Button>
          )}
        </>
      }
    >
      {content()}
      {showsProgress && (
        <ProgressDialog
          {...{ briefing, call, withdraw }}
          onClose={() => setShowsProgress(false)}
          onCorrect={(chosen) => {
            setShowsProgress(false)
            setEarlier(chosen)
          }}
        />
      )}
    </Frame>
  )
}
