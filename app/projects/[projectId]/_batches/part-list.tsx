import { Circle, CircleCheck, CircleSlash, CircleX, LoaderCircle, TriangleAlert } from 'lucide-react'
import type { ReactElement } from 'react'
import { Badge } from '@/app/_ui/badge'
import { Notice } from '@/app/_ui/notice'
import { Progress } from '@/app/_ui/progress'
import { DEVICE_NAMES, type Device } from '@/inference/models/models'
import type { PartView } from '@/lib/batches/get-batch'
import { inUnits, lackInWords } from './batch-status'

const looks = {
  waiting: { Icon: Circle, className: 'text-edge', words: 'Waiting' },
  running: { Icon: LoaderCircle, className: 'text-accent motion-safe:animate-spin', words: 'Running' },
  done: { Icon: CircleCheck, className: 'text-good', words: 'Done' },
  gaps: { Icon: TriangleAlert, className: 'text-warn', words: 'Done, with gaps' },
  failed: { Icon: CircleX, className: 'text-bad', words: 'Failed' },
  stopped: { Icon: CircleSlash, className: 'text-edge', words: 'Stopped' },
}

function amount(part: PartView): string {
  const { state, total, reused, download } = part
  const done = part.done - part.failed
  if (download) return `Downloading: ${Math.round(download.loaded / 1e6)} of ${Math.round(download.total / 1e6)} MB`
  if (total === null) return { running: 'Preparing', stopped: 'Not started' }[state as string] ?? looks[state].words
  const all = inUnits(total, part)
  const kept = reused === 0 ? '' : reused === total ? ', all reused' : `, ${reused.toLocaleString('en')} reused`
  return (done === total ? all : `${done.toLocaleString('en')} of ${all}`) + kept
}

export function PartList({ parts }: { parts: PartView[] }): ReactElement {
  return (
    <ul className="divide-y border-t">
      {parts.map((part) => {
        const { Icon, className, words } = looks[part.state === 'done' && part.failed > 0 ? 'gaps' : part.state]
        const { download } = part
        return (
          <li key={part.id} className="space-y-2 px-5 py-3 text-sm">
            <div className="grid items-center gap-x-6 gap-y-1.5 sm:grid-cols-[minmax(0,1fr)_16rem]">
              <div className="flex gap-3">
                <Icon role="img" aria-label={words} className={`mt-0.5 size-4 shrink-0 ${className}`} />
                <div className="min-w-0">
                  <p className="flex flex-wrap items-center gap-2 font-medium wrap-anywhere">
                    {part.label}
                    {part.devices.map((device) => (
                      <Badge key={device}>{DEVICE_NAMES[device as Device]}</Badge>
                    ))}
                  </p>
                  <p className="text-muted font-mono text-xs wrap-anywhere empty:hidden">
                    {download?.model ?? part.signature}
                  </p>
                </div>
              </div>
              <div className="text-muted space-y-1.5 pl-7 tabular-nums sm:pl-0 sm:text-right">
                {part.state === 'running' && (
                  <Progress
                    label={part.label}
                    value={download?.loaded ?? part.done}
                    max={download?.total ?? part.total ?? 1}
                  />
                )}
                <p>{amount(part)}</p>
              </div>
            </div>
            {(part.report as { notices?: string[] } | null)?.notices?.map((notice) => (
              <Notice key={notice} tone="warn">
                {notice}
              </Notice>
            ))}
            {part.fallback && parts.find(({ fallback }) => fallback === part.fallback) === part && (
              <Notice tone="warn">{part.fallback}</Notice>
            )}
            {part.error && <Notice tone="bad">{part.error}</Notice>}
            {part.failed > 0 && <Reasons part={part} />}
          </li>
        )
      })}
    </ul>
  )
}

function Reasons({ part }: { part: PartView }): ReactElement {
  const others = part.reasons.reduce((rest, { count }) => rest - count, part.failed)
  return (
    <Notice tone="warn" title={lackInWords(part.failed, part)}>
      <ul className="space-y-2 wrap-anywhere">
        {part.reasons.map(({ note, varies, count, items, lasting }) => (
          <li key={note}>
            <p>
              {inUnits(count, part)}
              {varies && ', for example'}: {note}
            </p>
            <p className="text-xs">
              {count > items.length ? 'Among them' : 'In'} {items.length > 1 ? 'items' : 'item'} {items.join(', ')}.
              {lasting && ' A retry will not change this.'}
            </p>
          </li>
        ))}
        {others > 0 && <li>{inUnits(others, part)} for other reasons.</li>}
      </ul>
    </Notice>
  )
}
