import { once } from 'node:events'
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { json } from 'node:stream/consumers'

export interface SeenRequest {
  path: string
  headers: IncomingHttpHeaders
  body: { model: string; messages: { content: string }[]; [parameter: string]: unknown }
  prompt: string
  time: number
}

export function answer(response: ServerResponse, content: string | null, reason = 'stop'): void {
  response.end(JSON.stringify({ choices: [{ message: { role: 'assistant', content }, finish_reason: reason }] }))
}

/** A chat server on loopback for tests. It records what it is asked, and replies as `handle` says. */
export async function mockEndpoint(handle: (request: SeenRequest, response: ServerResponse, count: number) => void) {
  const seen: SeenRequest[] = []
  const server = createServer(async (request, response) => {
    const body = (await json(request)) as SeenRequest['body']
    const prompt = typeof body.prompt === 'string' ? body.prompt : body.messages.at(-1)!.content
    seen.push({ path: request.url ?? '', headers: request.headers, body, prompt, time: performance.now() })
    handle(seen[seen.length - 1], response, seen.length)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    seen,
    async close() {
      server.closeAllConnections()
      await new Promise((resolve) => server.close(resolve))
    },
  }
}
