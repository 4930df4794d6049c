'use client'

import { Plus } from 'lucide-react'
import { useState, type ReactElement } from 'react'
import { formatBytes } from '@/core/format-bytes'
import type { ModelSize } from '@/lib/models/get-model-size'
import { Button } from '../_ui/button'
import { callApi } from '../_ui/call-api'
import { Dialog } from '../_ui/dialog'
import { Input } from '../_ui/field'
import { Form } from '../_ui/form'

/** Looks a name up on the hub, and shows its size before anything is downloaded. */
function AddModelForm({ onStarted }: { onStarted: () => void }): ReactElement {
  const [found, setFound] = useState<ModelSize>()

  async function submit({ name }: Record<string, string>): Promise<void> {
    if (!found) return setFound(await callApi('GET /models/size', { name }))
    await callApi('POST /models', { name: found.id })
    onStarted()
  }

  return (
    <Form onSubmit={submit} submitLabel={found ? `Download ${formatBytes(found.bytes)}` : 'Look up its size'}>
      <Input
        name="name"
        label="Name on the Hugging Face hub"
        placeholder="owner/name"
        hint="A checkpoint of your own needs no download: give its folder wherever a model is asked for."
        required
        autoComplete="off"
        autoCapitalize="none"
        spellCheck={false}
        onChange={() => setFound(undefined)}
      />
      <p role="status" className="text-sm wrap-anywhere empty:hidden">
        {found && `${found.id} takes ${formatBytes(found.bytes)}.`}
      </p>
    </Form>
  )
}

export function AddModel(): ReactElement {
  const [open, setOpen] = useState(false)
  return (
    <>
      <Button onClick={() => setOpen(true)}>
        <Plus aria-hidden />
        Add a model
      </Button>
      {open && (
        <Dialog title="Add a model" onClose={() => setOpen(false)}>
          <AddModelForm onStarted={() => setOpen(false)} />
        </Dialog>
      )}
    </>
  )
}
