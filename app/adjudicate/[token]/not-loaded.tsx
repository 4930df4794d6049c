import type { ReactElement } from 'react'
import { Button } from '../../_ui/button'
import { Notice } from '../../_ui/notice'
import { mayPass } from '../../rate/_rating/retry'
import type { Loaded } from './use-desk'

/** Stands in for something that is still on its way, or that was refused. */
export function NotLoaded({ error, reload }: Loaded<unknown>): ReactElement {
  return (
    <div lang="en" dir="ltr" aria-busy={!error} className="m-auto max-w-md space-y-3 p-4 text-center">
      {error && (
        <Notice tone="warn" className="text-start">
          {error.message}
        </Notice>
      )}
      {error && mayPass(error) && <Button onClick={reload}>Try again</Button>}
    </div>
  )
}
