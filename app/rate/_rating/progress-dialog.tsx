'use client'

import { useEffect, useState, type ReactElement } from 'react'
import type { OwnProgress } from '@/lib/annotation/recent-screens'
import type { Briefing } from '@/lib/studies/screen'
import { Button } from '../../_ui/button'
import { Dialog } from '../../_ui/dialog'
import { Notice } from '../../_ui/notice'
import { Progress } from '../../_ui/progress'
import type { Rating } from './use-rating'
import { wordsOf, type Words } from './words'

interface ProgressDialogProps extends Pick<Rating, 'call' | 'withdraw'> {
  briefing: Briefing
  onCorrect: (earlier: OwnProgress['recent'][number]) => void
  onClose: () => void
}

export const progressIn = (t: Words, count: number, total: number | null): string =>
  total === null ? t.done({ count }) : t.doneOf({ count, total })

/** The rater's own progress, the answers that they can still change, and the way to withdraw. */
export function ProgressDialog({ briefing, call, withdraw, onCorrect, onClose }: ProgressDialogProps): ReactElement {
  const t = wordsOf(briefing)
  const [progress, setProgress] = useState<OwnProgress>()
  const [failed, setFailed] = useState(false)
  useEffect(() => {
    call('GET /rate/progress', {}).then(setProgress, () => setFailed(true))
  }, [call])
  return (
    <Dialog title={t.progress} closeLabel={t.close} onClose={onClose}>
      <div className="min-h-40 space-y-4 text-sm">
        {failed && <Notice tone="bad">{t.failedRequest}</Notice>}
        {progress && (
          <>
            <Progress label={t.progress} value={progress.done} max={progress.done + progress.atMost} />
            <p>
              <strong>{progressIn(t, progress.done, briefing.quota)}.</strong>{' '}
              {progress.atMost > 0 && t.atMost({ count: progress.atMost })} {t.comeBack}
            </p>
            <h3 className="font-semibold">{t.recent}</h3>
            {progress.recent.length === 0 && <p className="text-muted">{t.noRecent}</p>}
            <ul className="divide-y">
              {progress.recent.map((earlier) => (
                <li key={earlier.screen.id} className="flex items-center justify-between gap-3 py-2">
                  <span lang={briefing.textLang} dir="auto" className="truncate font-serif">
                    {earlier.screen.outputs[0]}
                  </span>
                  <Button size="small" onClick={() => onCorrect(earlier)}>
                    {t.change}
                  </Button>
                </li>
              ))}
            </ul>
            <details className="border-t pt-3">
              <summary className="text-muted">{t.withdraw}</summary>
              <p className="my-2">{t.withdrawText}</p>
              <Button variant="danger" onClick={() => withdraw().then(onClose, () => setFailed(true))}>
                {t.withdrawConfirm}
              </Button>
            </details>
          </>
        )}
      </div>
    </Dialog>
  )
}
