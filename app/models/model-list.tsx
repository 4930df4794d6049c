import type { ReactElement } from 'react'
import { formatBytes } from '@/core/format-bytes'
import type { ModelView } from '@/lib/models/list-models'
import { ApiButton } from '../_ui/api-button'
import { Badge } from '../_ui/badge'
import { Notice } from '../_ui/notice'
import { Progress } from '../_ui/progress'

function sizeOf({ state, bytes, bytesOnDisk }: ModelView): string {
  if (state === 'ready') return formatBytes(bytes)
  return state === 'absent' ? `about ${formatBytes(bytes)}` : `${formatBytes(bytesOnDisk)} of ${formatBytes(bytes)}`
}

function Actions({ model: { id, state, bytesOnDisk } }: { model: ModelView }): ReactElement {
  const named = <span className="sr-only"> {id}</span>
  const removal = {
    title: `Remove ${id}?`,
    text: `This frees ${formatBytes(bytesOnDisk)}. Scores and outputs stay. A batch that needs the model downloads it again, at what is then its newest revision.`,
    button: 'Remove',
  }
  return (
    <div className="flex justify-end gap-2 sm:min-w-24">
      {(state === 'absent' || state === 'interrupted') && (
        <ApiButton size="small" route="POST /models" input={{ name: id }}>
          {state === 'absent' ? 'Download' : 'Resume'}
          {named}
        </ApiButton>
      )}
      {state !== 'absent' && (
        <ApiButton
          size="small"
          route="DELETE /models"
          input={{ name: id }}
          confirm={state === 'downloading' ? undefined : removal}
        >
          {state === 'downloading' ? 'Cancel' : 'Remove'}
          {named}
        </ApiButton>
      )}
    </div>
  )
}

export function ModelList({ models, canChange }: { models: ModelView[]; canChange: boolean }): ReactElement {
  return (
    <ul>
      {models.map((model) => (
        <li key={model.id} className="flex flex-wrap items-center gap-x-4 gap-y-2 border-t px-5 py-3">
          <div className="min-w-0 flex-1 basis-72">
            <p className="text-sm font-medium wrap-anywhere">
              {model.id} {model.state === 'downloading' && <Badge tone="info">Downloading</Badge>}
              {model.state === 'interrupted' && <Badge tone="warn">Interrupted</Badge>}
            </p>
            <p className="text-muted text-xs">
              {[model.use, model.revision && `revision ${model.revision.slice(0, 12)}`].filter(Boolean).join(' · ')}
            </p>
          </div>
          <p className="text-muted text-sm whitespace-nowrap tabular-nums max-sm:flex-1">{sizeOf(model)}</p>
          {canChange && <Actions model={model} />}
          {model.state === 'downloading' && (
            <Progress
              label={`Download of ${model.id}`}
              value={model.bytesOnDisk}
              max={model.bytes}
              className="w-full"
            />
          )}
          {model.error && (
            <Notice tone="bad" className="w-full">
              {model.error}
            </Notice>
          )}
        </li>
      ))}
    </ul>
  )
}
