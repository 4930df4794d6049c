'use client'

import { ListPlus } from 'lucide-react'
import { useEffect, useState, type ReactElement } from 'react'
import { Button } from '@/app/_ui/button'
import { callApi } from '@/app/_ui/call-api'
import { Dialog } from '@/app/_ui/dialog'
import { Input } from '@/app/_ui/field'
import { Form } from '@/app/_ui/form'
import { counted } from '@/app/_ui/format'
import { Notice } from '@/app/_ui/notice'
import type { StudyKey } from '@/lib/studies/open-study'
import type { ExtensionPreview } from '@/lib/studies/preview-extension'

const TYPING_MS = 300

type Possible = Exclude<ExtensionPreview, { refusal: string }>

function effectOf({ present, sources, screens, answers, quotas, places }: Possible): string {
  return [
    `The study grows from ${present.toLocaleString('en')} to ${counted(present + sources, 'source')}.`,
    `That is ${counted(screens, 'more screen')} and ${counted(answers, 'more answer')}${quotas ? `, or the quotas of ${counted(quotas, 'rater')}` : ''}.`,
    places > 0 && `The open link gets ${counted(places, 'more place')}.`,
  ]
    .filter(Boolean)
    .join(' ')
}

interface ExtendProps {
  study: StudyKey
  /** The number of sources that the form starts with. */
  suggested: number
  closed: boolean
}

function ExtendForm({ study, suggested, closed, onDone }: ExtendProps & { onDone: () => void }): ReactElement {
  const [typed, setTyped] = useState<string>()
  const [tries, setTries] = useState(0)
  const [preview, setPreview] = useState<ExtensionPreview>()
  const [possible, setPossible] = useState<Possible>()
  const { projectId, studyId } = study
  const wanted = Math.max(1, Math.floor(Number(typed ?? suggested)) || 1)
  useEffect(() => {
    let current = true
    async function look(): Promise<void> {
      const route = 'GET /projects/{projectId}/studies/{studyId}/extensions/preview'
      const reply = await callApi(route, { projectId, studyId, sources: wanted }).catch((failure: Error) => ({
        refusal: failure.message,
      }))
      if (!current) return
      setPreview(reply)
      if (!('refusal' in reply)) setPossible(reply)
    }
    const timer = setTimeout(look, TYPING_MS)
    return () => {
      current = false
      clearTimeout(timer)
    }
  }, [projectId, studyId, wanted, tries])

  if (!preview)
    return (
      <p role="status" className="text-muted min-h-40 text-sm">
        Looking at the sources that are left…
      </p>
    )
  const refusal = 'refusal' in preview && <Notice tone="warn">{preview.refusal}</Notice>
  if (!possible) return <>{refusal}</>

  const extend = async ({ sources, reason }: Record<string, string>): Promise<void> => {
    const input = { ...study, sources: Number(sources), from: possible.present, reason }
    await callApi('POST /projects/{projectId}/studies/{studyId}/extensions', input).catch((failure) => {
      // Someone else may have extended it, so the figures are read again.
      setTries(tries + 1)
      throw failure
    })
    onDone()
  }
  return (
    <Form submitLabel="Extend the study" onSubmit={extend}>
      <Input
        label="Sources to add"
        name="sources"
        type="number"
        min={1}
        max={possible.most}
        required
        hint={possible.limit}
        value={typed ?? Math.min(suggested, possible.most)}
        onChange={({ target }) => setTyped(target.value)}
      />
      {refusal || (
        <p aria-live="polite" className="text-sm">
          {effectOf(possible)} {closed && 'It stays closed until you reopen it.'}
        </p>
      )}
      {possible.warnings.map((warning) => (
        <Notice key={warning} tone="warn">
          {warning}
        </Notice>
      ))}
      <Input label="Reason (optional)" name="reason" maxLength={300} autoComplete="off" />
      <p className="text-muted text-sm">
        An extension cannot be undone. Every report will say when it was made, after how many ratings, and why. If you
        extend because a difference is nearly significant, its p-value will look better than it is.
      </p>
    </Form>
  )
}

/** Adds sources to a launched study, after showing what that would take. */
export function ExtendDialog(props: ExtendProps): ReactElement {
  const [open, setOpen] = useState(false)
  return (
    <>
      <Button onClick={() => setOpen(true)}>
        <ListPlus aria-hidden />
        Add more sources
      </Button>
      {open && (
        <Dialog title="Extend this study" onClose={() => setOpen(false)}>
          <ExtendForm {...props} onDone={() => setOpen(false)} />
        </Dialog>
      )}
    </>
  )
}
