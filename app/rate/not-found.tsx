import type { ReactElement } from 'react'
import { de } from '@/core/words/de'
import { en } from '@/core/words/en'
import { Centered } from '../_ui/centered'

/** Without a valid link, the study's language is unknown. */
export default function InvalidLink(): ReactElement {
  return (
    <Centered title={en['stops.invalid.title']}>
      <p className="text-sm">{en['stops.invalid.text']}</p>
      <p lang="de" className="text-muted text-sm">
        {[de['stops.invalid.title'], de['stops.invalid.text']].join('. ')}
      </p>
    </Centered>
  )
}
