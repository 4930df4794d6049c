import http from 'node:http'
import https from 'node:https'
import { text } from 'node:stream/consumers'

type Headers = Record<string, string>

export class HttpError extends Error {
  constructor(
    readonly status: number,
    body: string,
  ) {
    super(`${status} ${body.slice(0, 300)}`)
  }
}

/** GETs, or POSTs `body`. Not `fetch`, which takes a large share of the processors that the server under test needs. */
export async function send(
  url: string,
  headers: Headers,
  body?: unknown,
  method = body === undefined ? 'GET' : 'POST',
): Promise<http.IncomingMessage> {
  const bytes = body instanceof Uint8Array ? body : (JSON.stringify(body) ?? '')
  const response = await new Promise<http.IncomingMessage>((resolve, reject) => {
    const options = {
      method,
      headers: { 'content-type': 'application/json', 'content-length': Buffer.byteLength(bytes), ...headers },
      timeout: 600_000,
    }
    const request = (url.startsWith('https:') ? https : http).request(url, options, resolve).on('error', reject)
    request.on('timeout', () => request.destroy(new Error('No answer in ten minutes')))
    request.end(bytes)
  })
  const status = response.statusCode ?? 0
  if (status >= 300) throw new HttpError(status, await text(response))
  return response
}

export async function callJson<Reply>(url: string, headers: Headers, body?: unknown, method?: string): Promise<Reply> {
  return JSON.parse(await text(await send(url, headers, body, method)))
}
