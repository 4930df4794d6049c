import { createHmac } from 'node:crypto'
import { hashToken, newToken } from '../projects/tokens'
import { settings } from '../settings'

/** Only a nonce and a hash are stored. With the server's secret the link can be shown again; without it, not. */
export const tokenOf = (nonce: string): string =>
  createHmac('sha256', settings().secret).update(`link ${nonce}`).digest('base64url').slice(0, 32)

export function newLink(): { linkNonce: string; linkHash: string } {
  const linkNonce = newToken()
  return { linkNonce, linkHash: hashToken(tokenOf(linkNonce)) }
}

/** Null for a revoked link, and for one made under another secret, which still works but cannot be shown. */
export function linkAddress(
  path: 'rate' | 'rate/join' | 'adjudicate',
  nonce: string | null,
  hash: string | null,
): string | null {
  const token = tokenOf(nonce ?? '')
  return hashToken(token) === hash ? `${settings().publicUrl}/${path}/${token}` : null
}

/** Whether links lead to a loopback address, and so work on this machine only. */
export const linksAreLocal = (): boolean =>
  /^(localhost|.*\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(new URL(settings().publicUrl).hostname)
