'use client'

import { useState, type ReactElement } from 'react'
import { Button } from '@/app/_ui/button'
import { callApi } from '@/app/_ui/call-api'
import { Dialog } from '@/app/_ui/dialog'
import { Select } from '@/app/_ui/field'
import { Form } from '@/app/_ui/form'
import { Notice } from '@/app/_ui/notice'
import type { Report } from '@/lib/analysis/report'

export function RemoveScores(ratingSet: { projectId: string; ratingSetId: string }): ReactElement {
  const [dialog, setDialog] = useState<{ metrics?: Report['metrics']; error?: string }>()

  async function open() {
    setDialog({})
    // The set's summary has only the columns' labels. The cheapest report has their names.
    const input = { ...ratingSet, resamples: 0, correlate: false }
    const found = await callApi('GET /projects/{projectId}/ratings/{ratingSetId}/results', input).then(
      ({ metrics }) => ({ metrics }),
      (failure: Error) => ({ error: failure.message }),
    )
    setDialog((stillOpen) => stillOpen && found)
  }

  async function remove({ metric }: Record<string, string>) {
    await callApi('DELETE /projects/{projectId}/ratings/{ratingSetId}/scores', { ...ratingSet, metric })
    setDialog(undefined)
  }

  return (
    <>
      <Button onClick={open}>Remove scores</Button>
      {dialog && (
        <Dialog title="Remove a column of scores" onClose={() => setDialog(undefined)}>
          {dialog.metrics ? (
            <Form submitLabel="Remove" variant="danger" onSubmit={remove}>
              <Select label="Column" name="metric" required hint="Its scores are deleted for good. The ratings stay.">
                <option value="">Choose a column</option>
                {dialog.metrics.map(({ name, label, signature }) => (
                  <option key={name} value={name}>
                    {label}
                    {signature && ', computed by ParaPanel'}
                  </option>
                ))}
              </Select>
            </Form>
          ) : (
            <Notice tone={dialog.error ? 'bad' : 'info'}>{dialog.error ?? 'Loading…'}</Notice>
          )}
        </Dialog>
      )}
    </>
  )
}
