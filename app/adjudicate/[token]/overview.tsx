'use client'

import { clsx } from 'clsx'
import { useState, type ComponentProps, type ReactElement } from 'react'
import type { QueueProgress } from '@/lib/adjudication/queue'
import type { Briefing } from '@/lib/studies/screen'
import { Badge } from '../../_ui/badge'
import { Button, buttonClass } from '../../_ui/button'
import { Card } from '../../_ui/card'
import { counted } from '../../_ui/format'
import { Notice } from '../../_ui/notice'
import { Progress } from '../../_ui/progress'
import { NotLoaded } from './not-loaded'
import { addressOf, useLoaded, type Desk, type Place } from './use-desk'

const PER_PAGE = 20

function PlaceLink({ desk, to, ...props }: { desk: Desk; to: Place } & ComponentProps<'a'>): ReactElement {
  return (
    <a
      href={addressOf(to)}
      onClick={(event) => {
        if (event.ctrlKey || event.metaKey || event.shiftKey) return
        event.preventDefault()
        desk.go(to)
      }}
      {...props}
    />
  )
}

function headline({ open, decided, heldBack, sourceSeen }: QueueProgress): string {
  if (open > 0) return `${counted(open, 'dispute')} to settle`
  if (heldBack + sourceSeen > 0) return 'Nothing is left that you can decide now'
  return decided > 0 ? 'All disputes are settled' : 'There are no disputes yet'
}

/** The first and the last page: what is asked, how far it has come, and every dispute. */
export function Overview({ desk, briefing }: { desk: Desk; briefing: Briefing }): ReactElement {
  const { show = 'open', offset } = desk.place
  const loaded = useLoaded(() => desk.call('GET /adjudicate/disputes', { show, offset, limit: PER_PAGE }))
  const [failure, setFailure] = useState<string>()
  if (!loaded.value) return <NotLoaded {...loaded} />
  const { items, progress, changed, ...page } = loaded.value
  const { open, decided, heldBack, sourceSeen } = progress
  const all = open + decided + heldBack + sourceSeen
  const lists = [
    { name: 'open', label: 'Open', total: open },
    { name: 'decided', label: 'Decided', total: decided },
    ...(changed > 0 ? [{ name: 'changed', label: 'Ratings changed', total: changed } as const] : []),
  ] as const
  const turnTo = (label: string, from: number): ReactElement => (
    <PlaceLink desk={desk} to={{ show, offset: String(from) }} className={buttonClass({ size: 'small' })}>
      {label}
    </PlaceLink>
  )

  return (
    <div lang="en" dir="ltr" className="mx-auto w-full max-w-2xl space-y-4 px-3 py-6 sm:px-6">
      <Card>
        <div className="space-y-4">
          <h2 className="text-xl font-semibold tracking-tight">{headline(progress)}</h2>
          <p className="text-sm">
            {open > 0
              ? 'Raters disagreed on these questions. Read the guidelines that they had, give the answer that you hold to be right, and say why. You are told neither who rated a text nor what wrote it. You can stop at any time, and change a decision later.'
              : decided > 0
                ? 'Thank you. The decisions are saved, and you can still change any of them below.'
                : 'Come back with this link when more texts have been rated.'}
          </p>
          {all > 0 && (
            <div className="space-y-1">
              <Progress label="Decided" value={decided} max={all} />
              <p className="text-muted text-xs tabular-nums">
                {decided.toLocaleString('en')} of {all.toLocaleString('en')} decided
              </p>
            </div>
          )}
          {heldBack > 0 && (
            <Notice>
              {counted(heldBack, 'more dispute shows', 'more disputes show')} an original. An original stays hidden
              until the texts that are judged without it have been rated and settled.
            </Notice>
          )}
          {sourceSeen > 0 && (
            <Notice>
              {counted(sourceSeen, 'dispute needs', 'disputes need')} someone else: the text is judged without its
              original, which you have seen.
            </Notice>
          )}
          {failure && <Notice tone="bad">{failure}</Notice>}
          {open > 0 && (
            <Button
              autoFocus
              variant="primary"
              size="large"
              onClick={() => desk.goOn().catch((error: Error) => setFailure(error.message))}
            >
              {decided > 0 ? 'Go on' : 'Start'}
            </Button>
          )}
        </div>
      </Card>
      {open + decided > 0 && (
        <Card flush>
          <nav aria-label="Disputes" className="flex flex-wrap gap-x-5 px-5">
            {lists.map(({ name, label, total }) => (
              <PlaceLink
                key={name}
                desk={desk}
                to={{ show: name }}
                aria-current={name === show ? 'page' : undefined}
                className={clsx(
                  'border-b-2 py-2.5 text-sm font-medium',
                  name === show ? 'border-accent' : 'text-muted hover:text-ink border-transparent',
                )}
              >
                {label} ({total.toLocaleString('en')})
              </PlaceLink>
            ))}
          </nav>
          <ul>
            {items.map(({ id, criterion, disagreement, ownReason, ratingsChanged }) => (
              <li key={id} className="border-t">
                <PlaceLink
                  desk={desk}
                  to={{ dispute: id }}
                  className="hover:bg-sunken block px-5 py-2.5 text-sm -outline-offset-2"
                >
                  <span className="flex flex-wrap items-center gap-x-2">
                    <span className="me-auto font-medium">
                      {briefing.criteria.find(({ name }) => name === criterion)?.label}
                    </span>
                    {ratingsChanged && <Badge tone="warn">Ratings changed</Badge>}
                    <span className="text-muted tabular-nums">{disagreement}% disagreement</span>
                  </span>
                  {show !== 'open' && (
                    <span dir="auto" className="text-muted block truncate">
                      {ownReason ?? 'Decided by someone else'}
                    </span>
                  )}
                </PlaceLink>
              </li>
            ))}
          </ul>
          {(page.total > PER_PAGE || page.offset > 0) && (
            <nav aria-label="Pages" className="flex justify-end gap-2 border-t px-5 py-3">
              {page.offset > 0 && turnTo('Previous', Math.max(0, page.offset - PER_PAGE))}
              {page.offset + PER_PAGE < page.total && turnTo('Next', page.offset + PER_PAGE)}
            </nav>
          )}
        </Card>
      )}
    </div>
  )
}
