import { Circle, CircleCheck, CircleSlash, CircleX, LoaderCircle } from 'lucide-react'
import type { ReactElement } from 'react'
import { Badge } from '@/app/_ui/badge'
import { counted } from '@/app/_ui/format'
import { Notice } from '@/app/_ui/notice'
import { Progress } from '@/app/_ui/progress'
import type { PartView } from '@/lib/batches/get-batch'

const looks = {
  waiting: { Icon: Circle, className: 'text-edge', words: 'Waiting' },
  running: { Icon: LoaderCircle, className: 'text-accent motion-safe:animate-spin', words: 'Running' },
  done: { Icon: CircleCheck, className: 'text-good', words: 'Done' },
  failed: { Icon: CircleX, className: 'text-bad', words: 'Failed' },
  stopped: { Icon: CircleSlash, className: 'text-edge', words: 'Stopped' },
}

const devices: Record<string, string> = { cpu: 'CPU', cuda: 'CUDA', webgpu: 'WebGPU' }

function amount({ state, done, total, reused, unit, download }: PartView): string {
  if (download) return `Downloading: ${Math.round(download.loaded / 1e6)} of ${Math.round(download.total / 1e6)} MB`
  if (total === null) return { running: 'Preparing', stopped: 'Not started' }[state as string] ?? looks[state].words
  const all = counted(total, unit.replace(/s$/, ''), unit)
  const kept = reused === 0 ? '' : reused === total ? ', all reused' : `, ${reused.toLocaleString('en')} reused`
  return (done === total ? all : `${done.toLocaleString('en')} of ${all}`) + kept
}

export function PartList({ parts }: { parts: PartView[] }): ReactElement {
  return (
    <ul className="divide-y border-t">
      {parts.map((part) => {
        const { Icon, className, words } = looks[part.state]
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
                      <Badge key={device}>{devices[device] ?? device}</Badge>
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
            {part.error && <Notice tone="bad">{part.error}</Notice>}
            {part.failed > 0 && (
              <Notice tone="warn" title={`${counted(part.failed, 'text')} got no output`}>
                <ul className="space-y-0.5">
                  {part.failures.map(({ item, note }) => (
                    <li key={item}>
                      Item {item}: {note}
                    </li>
                  ))}
                  {part.failed > part.failures.length && <li>and {part.failed - part.failures.length} more</li>}
                </ul>
              </Notice>
            )}
          </li>
        )
      })}
    </ul>
  )
}
