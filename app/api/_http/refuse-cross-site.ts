import { ParaPanelError } from '@/core/error'
import { settings } from '@/lib/settings'

/** Browsers say where a request comes from. Scripts say nothing, and carry no ambient cookies to abuse. */
export function refuseCrossSite({ headers }: Request): void {
  const site = headers.get('sec-fetch-site')
  const origin = headers.get('origin')
  const ownHosts = [headers.get('host'), new URL(settings().publicUrl).host]
  const own = site
    ? site === 'same-origin'
    : !origin || (URL.canParse(origin) && ownHosts.includes(new URL(origin).host))
  if (!own) throw new ParaPanelError('forbidden', 'Requests from other sites are refused.')
}
