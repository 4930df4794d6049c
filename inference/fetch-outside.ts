import type { Dispatcher, RequestInit, Response } from 'undici'
import { ParaPanelError } from '@/core/error'

export type { Response }

const PROXY_VARIABLES = ['http_proxy', 'HTTP_PROXY', 'https_proxy', 'HTTPS_PROXY']
const LOOPBACK = /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/

let dispatcher: Dispatcher | undefined

function openDispatcher({ Agent, EnvHttpProxyAgent }: typeof import('undici')): Dispatcher {
  // The message leaves the value out, since it may hold a password.
  const wrong = PROXY_VARIABLES.find((name) => process.env[name] && !/^(https?|socks5?):\/\/./i.test(process.env[name]))
  if (wrong) throw new ParaPanelError('unavailable', `${wrong} must be an address such as http://proxy.example:3128.`)
  const direct = new Agent()
  // Many proxies open a tunnel only to port 443, so plain HTTP is forwarded instead.
  return new EnvHttpProxyAgent({ proxyTunnel: false }).compose((proxied) => (options, handler) => {
    const patient = { ...options, headersTimeout: 0, bodyTimeout: 0 }
    // A proxy would take a loopback address for its own machine.
    const isLocal = LOOPBACK.test(new URL(options.origin!).hostname)
    return isLocal ? direct.dispatch(patient, handler) : proxied(patient, handler)
  })
}

/**
 * `fetch` for outside services. Unlike Node's own, it follows HTTPS_PROXY, HTTP_PROXY and NO_PROXY, and does not give
 * up after 300 seconds: the caller's signal is the only limit on waiting for an answer.
 */
export async function fetchOutside(url: string | URL, init: RequestInit & { signal: AbortSignal }): Promise<Response> {
  // Most commands call no service, and need not wait for this package to load.
  const undici = await import('undici')
  return undici.fetch(url, { ...init, dispatcher: (dispatcher ??= openDispatcher(undici)) })
}
