import type { ReactElement } from 'react'
import { Centered } from '../_ui/centered'
import { words } from './_rating/words'

/** Without a valid link, the study's language is unknown. */
export default function InvalidLink(): ReactElement {
  return (
    <Centered title={words.en.stops.invalid[0]}>
      <p className="text-sm">{words.en.stops.invalid[1]}</p>
      <p lang="de" className="text-muted text-sm">
        {words.de.stops.invalid.join('. ')}
      </p>
    </Centered>
  )
}
