'use client'

import { ListChecks } from 'lucide-react'
import { useState, type ReactElement, type ReactNode } from 'react'
import type { OwnProgress } from '@/lib/annotation/recent-screens'
import type { Briefing } from '@/lib/studies/screen'
import { Button } from '../../_ui/button'
import { Notice } from '../../_ui/notice'
import { Progress } from '../../_ui/progress'
import { Frame } from '../_rating/frame'
import { ProgressDialog } from '../_rating/progress-dialog'
import { ScreenForm } from '../_rating/screen-form'
import { Stop } from '../_rating/stop'
import { useRating } from '../_rating/use-rating'
import { Welcome } from '../_rating/welcome'
import { words } from '../_rating/words'

export function RatingPage({ token, briefing }: { token: string; briefing: Briefing }): ReactElement {
  const t = words[briefing.language]
  const { step, feedback, note, busy, submit, advance, withdraw, call } = useRating(token)
  const [showsProgress, setShowsProgress] = useState(false)
  const [earlier, setEarlier] = useState<OwnProgress['recent'][number]>()
  // Only someone who has just finished is sent on. Whoever comes back wants this page: to correct, or to withdraw.
  const [worked, setWorked] = useState(false)
  const notice = note && <Notice tone={note === 'recovered' ? 'good' : 'warn'}>{t[note]}</Notice>

  function content(): ReactNode {
    const shared = { briefing, busy, note: notice }
    if (earlier) {
      const leave = (): void => setEarlier(undefined)
      return (
        <ScreenForm
          key={earlier.screen.id}
          {...shared}
          screen={earlier.screen}
          earlier={{ ...earlier, onCancel: leave }}
          onSubmit={(answer) => submit(answer).then(leave)}
        />
      )
    }
    if (!step) return <div className="m-auto max-w-md p-4">{notice}</div>
    if (step.state === 'welcome')
      return <Welcome briefing={briefing} note={notice} onBegin={(answers) => advance('POST /rate/begin', answers)} />
    if (step.state === 'screen') {
      return (
        <ScreenForm
          key={step.screen.id}
          {...shared}
          keepsDraft
          screen={step.screen}
          feedback={feedback}
          onSubmit={(answer) => submit(answer).then(() => setWorked(true))}
          onContinue={() => advance('POST /rate/next', {})}
        />
      )
    }
    return (
      <Stop
        t={t}
        state={step.state}
        completion={'completion' in step ? step.completion : undefined}
        redirects={worked && !showsProgress}
      >
        {step.state === 'waiting' && <Button onClick={() => advance('POST /rate/finish', {})}>{t.finishNow}</Button>}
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
        done !== undefined && (
          <Button variant="quiet" size="small" disabled={busy} onClick={() => setShowsProgress(true)}>
            <ListChecks aria-hidden />
            <span className="sr-only">{t.progress}: </span>
            <span className="tabular-nums">{t.done(done, briefing.quota)}</span>
          </Button>
        )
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
