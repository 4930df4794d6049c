import dns from 'node:dns'
import { once } from 'node:events'
import { createServer, type RequestListener, type ServerResponse } from 'node:http'
import { createRequire } from 'node:module'
import type { AddressInfo } from 'node:net'
import { afterEach, beforeEach, expect, it, onTestFinished, vi } from 'vitest'

const { lookup } = dns

async function listen(handle: RequestListener) {
  const server = createServer(handle)
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close().closeAllConnections())
  return { server, port: (server.address() as AddressInfo).port }
}

async function get(url: string) {
  const { fetchOutside } = await import('./fetch-outside')
  return (await fetchOutside(url, { signal: new AbortController().signal })).text()
}

beforeEach(() => {
  vi.resetModules()
  for (const name of ['http_proxy', 'https_proxy', 'no_proxy']) {
    vi.stubEnv(name, undefined).stubEnv(name.toUpperCase(), undefined)
  }
  // Every name leads to this machine, so no request leaves it.
  vi.spyOn(dns, 'lookup').mockImplementation((_, ...rest) => lookup('127.0.0.1', ...rest))
})

afterEach(() => {
  vi.unstubAllEnvs()
  vi.restoreAllMocks()
})

it('goes through the proxies, except to loopback and to the hosts in NO_PROXY', async () => {
  const service = await listen((_, response) => response.end('direct'))
  const plain = await listen(({ url }, response) => response.end(`forwarded ${url}`))
  const secure = await listen(() => {})
  const tunnels: unknown[] = []
  secure.server.on('connect', ({ url }, socket) => {
    tunnels.push(url)
    socket.end('HTTP/1.1 403 Forbidden\r\n\r\n')
  })
  vi.stubEnv('HTTP_PROXY', `http://127.0.0.1:${plain.port}`)
  vi.stubEnv('HTTPS_PROXY', `http://127.0.0.1:${secure.port}`)
  vi.stubEnv('NO_PROXY', '.inside.test')
  const at = (host: string) => `http://${host}:${service.port}/v1`

  expect(await get(at('outside.test'))).toBe(`forwarded ${at('outside.test')}`)
  for (const host of ['127.0.0.1', 'localhost', 'chat.inside.test']) expect(await get(at(host))).toBe('direct')
  await expect(get(`https://outside.test:${service.port}/`)).rejects.toThrow()
  expect(tunnels).toEqual([`outside.test:${service.port}`])
})

it('names a proxy variable that is no address, without its value', async () => {
  vi.stubEnv('HTTPS_PROXY', 'ada:secret@proxy.test:3128')
  const { port } = await listen((_, response) => response.end())
  await expect(get(`http://127.0.0.1:${port}/`)).rejects.toThrow(/^HTTPS_PROXY must be an address(?!.*secret)/)
})

it('still waits for an answer when a plain fetch has given up', async () => {
  const waiting: ServerResponse[] = []
  const { port } = await listen((_, response) => waiting.push(response))
  const { Agent, fetch } = await import('undici')
  const plain = fetch(`http://127.0.0.1:${port}/`, { dispatcher: new Agent() }).catch((error) => error.cause.code)
  const ours = get(`http://127.0.0.1:${port}/`)
  await vi.waitUntil(() => waiting.length === 2, 60_000)
  // undici times requests by a clock of its own. The first tick starts its timers.
  const clock = createRequire(import.meta.url)('undici/lib/util/timers')
  for (const ms of [1000, 3_600_000]) clock.tick(ms)
  expect(await plain).toBe('UND_ERR_HEADERS_TIMEOUT')
  for (const response of waiting) response.end('late')
  expect(await ours).toBe('late')
})
