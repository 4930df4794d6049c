'use client'

import { signIn } from 'next-auth/react'
import type { ReactElement } from 'react'
import { Button } from '../_ui/button'

export function SingleSignOn({ name, then }: { name: string; then: string }): ReactElement {
  return (
    <div className="border-t pt-4">
      <Button className="w-full" onClick={() => signIn('oidc', { callbackUrl: then })}>
        Continue with {name}
      </Button>
    </div>
  )
}
