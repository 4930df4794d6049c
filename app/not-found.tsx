import type { ReactElement } from 'react'
import { ButtonLink } from './_ui/button'
import { Centered } from './_ui/centered'

export default function NotFound(): ReactElement {
  return (
    <Centered title="Nothing here">
      <p className="text-muted text-sm">This page does not exist, or your role does not let you open it.</p>
      <ButtonLink href="/">Your projects</ButtonLink>
    </Centered>
  )
}
