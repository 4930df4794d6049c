'use client'

import type { ReactElement } from 'react'
import { Button } from './_ui/button'
import { Centered } from './_ui/centered'

export default function ErrorPage(): ReactElement {
  return (
    <Centered title="This page could not be shown">
      <p className="text-muted text-sm">Nothing that was saved is lost. The server’s log has the cause.</p>
      <Button onClick={() => location.reload()}>Try again</Button>
    </Centered>
  )
}
