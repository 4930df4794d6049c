'use client'

import { useState, type ReactElement } from 'react'
import { Button } from '../../_ui/button'
import { Dialog } from '../../_ui/dialog'
import { Checkbox, Input } from '../../_ui/field'
import type { Words } from './words'

export function SkipDialog({
  t,
  onSkip,
  onClose,
}: {
  t: Words
  onSkip: (reason: string) => void
  onClose: () => void
}): ReactElement {
  const [reason, setReason] = useState('')
  return (
    <Dialog title={t.skipTitle} closeLabel={t.close} onClose={onClose}>
      <form
        className="space-y-3"
        onSubmit={(event) => {
          event.preventDefault()
          onClose()
          onSkip(reason)
        }}
      >
        {t.skipReasons.map((each) => (
          <Checkbox
            key={each}
            type="radio"
            name="reason"
            label={each}
            checked={reason === each}
            onChange={() => setReason(each)}
          />
        ))}
        <Input
          label={t.otherReason}
          maxLength={500}
          value={t.skipReasons.includes(reason) ? '' : reason}
          onChange={({ target }) => setReason(target.value)}
        />
        <Button type="submit" variant="primary" disabled={reason.trim() === ''}>
          {t.skip}
        </Button>
      </form>
    </Dialog>
  )
}
