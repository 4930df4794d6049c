import type { ReactElement } from 'react'
import { hasAccounts } from '@/lib/projects/create-setup-link'
import { settings } from '@/lib/settings'
import { Centered } from '../../_ui/centered'
import { Notice } from '../../_ui/notice'
import { SingleSignOn } from '../single-sign-on'
import { returnAddress } from './return-address'
import { SignInForm } from './sign-in-form'

export const metadata = { title: 'Sign in' }

export default async function SignInPage(props: {
  searchParams: Promise<{ error?: string; callbackUrl?: string }>
}): Promise<ReactElement> {
  const { error, callbackUrl } = await props.searchParams
  const { oidc, publicUrl } = settings()
  const then = returnAddress(callbackUrl, publicUrl)
  if (!(await hasAccounts())) {
    return (
      <Centered title="One step to go">
        <p className="text-sm">
          There is no account yet. Open the one-time link that ParaPanel printed in the terminal when it started.
          Starting it again prints a new one.
        </p>
      </Centered>
    )
  }
  return (
    <Centered title="Sign in">
      {error && (
        <Notice tone="bad">
          {error === 'AccessDenied'
            ? 'That identity has no account or invitation here, or its email address is not verified.'
            : 'Signing in did not work. Please try again.'}
        </Notice>
      )}
      <SignInForm then={then} />
      {oidc && <SingleSignOn name={oidc.name} then={then} />}
      <p className="text-muted text-xs">
        Forgot your password? An administrator can make you a reset link. Raters need no account: they use the link that
        they were sent.
      </p>
    </Centered>
  )
}
