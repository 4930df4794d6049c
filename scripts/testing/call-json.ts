import http from 'node:http'
import { text } from 'node:stream/consumers'

const agent = new http.Agent({ keepAlive: true })

export class HttpError extends Error {
  constructor(
    readonly status: number,
    body: string,
  ) {
    super(`${status} ${body.slice(0, 300)}`)
  }
}

/** GETs, or POSTs `body`. Not `fetch`, which takes a large share of the processors that the server under test needs. */
export async function callJson<Reply>(url: string, headers: Record<string, string>, body?: unknown): Promise<Reply> {
  const response = await new Promise<http.IncomingMessage>((resolve, reject) => {
    const method = body === undefined ? 'GET' : 'POST'
    const options = { agent, method, headers: { 'content-type': 'application/json', ...headers }, timeout: 120_000 }
    const request = http.request(url, options, resolve).on('error', reject)
    request.on('timeout', () => request.destroy(new Error('No answer in two minutes')))
    request.end(body instanceof Uint8Array ? body : JSON.stringify(body))
  })
  const reply = await text(response)
  const status = response.statusCode ?? 0
  if (status >= 300) throw new HttpError(status, reply)
  return JSON.parse(reply)
}
