'use client'

import { Trash2 } from 'lucide-react'
import type { ReactElement } from 'react'
import { callApi } from '@/app/_ui/call-api'
import { Input } from '@/app/_ui/field'
import { FormDialog } from '@/app/_ui/form-dialog'

interface RemoveSourcesProps {
  projectId: string
  datasetId: string
  sourceId: number
  item: string
  /** How many sources there are from this one to the end. */
  rest: number
}

export function RemoveSources({ item, rest, ...key }: RemoveSourcesProps): ReactElement {
  return (
    <FormDialog
      title={`Remove sources from item ${item} on?`}
      look={{ variant: 'quiet', size: 'small' }}
      opener={
        <>
          <Trash2 aria-hidden />
          <span className="sr-only">Remove item {item}</span>
        </>
      }
      submitLabel="Remove"
      variant="danger"
      onSubmit={({ count }) =>
        callApi('DELETE /projects/{projectId}/datasets/{datasetId}/sources/{sourceId}', {
          ...key,
          count: Number(count),
        })
      }
    >
      <p className="text-sm">
        They leave this data set with all their outputs. Launched studies keep their copy. This cannot be undone.
      </p>
      <Input
        label="Number of sources"
        name="count"
        type="number"
        required
        min={1}
        max={rest}
        defaultValue={1}
        hint={rest > 1 ? `1 removes only this one. ${rest} removes it and all that follow.` : 'This is the last one.'}
      />
    </FormDialog>
  )
}
