'use client'

import type { ReactElement } from 'react'
import { Button } from '../../_ui/button'
import { Dialog } from '../../_ui/dialog'
import { Checkbox, Input } from '../../_ui/field'
import type { Words } from './words'

interface SkipDialogProps {
  t: Words
  reason: string
  onChange: (reason: string) => void
  onSkip: () => void
  onClose: () => void
}

export function SkipDialog({ t, reason, onChange, onSkip, onClose }: SkipDialogProps): ReactElement {
  const reasons = [t['skipReasons.broken'], t['skipReasons.unclear'], t['skipReasons.unwilling']]
  return (
    <Dialog title={t.skipTitle} closeLabel={t.close} onClose={onClose}>
      <form
        className="space-y-3"
        onSubmit={(event) => {
          event.preventDefault()
          onClose()
          onSkip()
        }}
      >
        {reasons.map((each) => (
          <Checkbox
            key={each}
            type="radio"
            name="reason"
            label={each}
            checked={reason === each}
            onChange={() => onChange(each)}
          />
        ))}
        <Input
          label={t.otherReason}
          maxLength={500}
          value={reasons.includes(reason) ? '' : reason}
          onChange={({ target }) => onChange(target.value)}
        />
        <Button type="submit" variant="primary" disabled={reason.trim() === ''}>
          {t.skip}
        </Button>
      </form>
    </Dialog>
  )
}
