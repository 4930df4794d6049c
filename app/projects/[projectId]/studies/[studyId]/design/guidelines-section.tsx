'use client'

import type { ReactElement } from 'react'
import { Markdown } from '@/app/_ui/markdown'
import { TextAt } from './controls'
import { useDraft } from './draft'

export function GuidelinesSection(): ReactElement {
  const { design, fixed } = useDraft()
  const shown = (
    <div className="text-sm">
      <Markdown>{design.guidelines || 'None.'}</Markdown>
    </div>
  )
  if (fixed) return shown
  return (
    <>
      <TextAt
        path="guidelines"
        label="Guidelines"
        rows={14}
        hint="In Markdown. Examples of each rating help more than definitions."
      />
      <details>
        <summary className="text-accent mb-3 text-sm font-medium">As raters will read them</summary>
        {shown}
      </details>
    </>
  )
}
