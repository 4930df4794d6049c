import { expect, test } from 'vitest'
import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { nothing, publicEndpoint, raterEndpoint } from './endpoint'
import { errorResponse } from './error-response'
import { routeApi } from './route-api'

const input = z.object({ id: z.string(), size: z.number(), tags: z.array(z.string()) })
const echo = { input, reply: input, run: async (_, given) => given }

async function* shout(chunks) {
  for await (const chunk of chunks) yield Buffer.from(chunk).toString().toUpperCase()
}

const api = routeApi([
  publicEndpoint({ method: 'GET', path: '/things/{id}', ...echo }),
  publicEndpoint({ method: 'PUT', path: '/things/{id}', ...echo }),
  publicEndpoint({ method: 'GET', path: '/things/all', input: nothing, reply: nothing, run: async () => {} }),
  raterEndpoint({ method: 'POST', path: '/things', ...echo }),
  publicEndpoint({
    method: 'POST',
    path: '/shout',
    input: nothing,
    upload: true,
    reply: { download: ['text/plain'] },
    run: async (_, __, body) => ({ name: 'loud.txt', type: 'text/plain', body: shout(body) }),
  }),
])
const send = (method, path, body?) => api.request(`/api/v1${path}`, { method, body, duplex: 'half' })

test('joins query, body and path, of which the later win, whatever the content type', async () => {
  const response = await send('PUT', '/things/a%2Fb%20%25?size=2&tags=x&id=query', '{"id":"body","tags":["y"]}')
  expect(await response.json()).toEqual({ id: 'a/b %', size: 2, tags: ['y'] })
})

test('prefers a fixed segment to a field', async () => {
  expect(await (await send('GET', '/things/all')).json()).toEqual({})
})

test.each([
  ['DELETE', '/things/1', undefined, 404],
  ['HEAD', '/things/1', undefined, 404],
  ['GET', '/things/%00', undefined, 400],
  ['POST', '/things', 'not JSON', 401],
])('answers %s %s with the body %s by %i', async (method, path, body, status) => {
  expect((await send(method, path, body)).status).toBe(status)
})

test('refuses a JSON body of over 4 MB', async () => {
  expect((await send('PUT', '/things/1', `{"id":"${'x'.repeat(4 * 1024 * 1024)}"}`)).status).toBe(413)
})

test('streams an upload and a download: the first bytes come back while the upload is still open', async () => {
  const upload = new ReadableStream({ start: (controller) => controller.enqueue(Buffer.from('first')) })
  const { value } = await (await send('POST', '/shout', upload)).body.getReader().read()
  expect(Buffer.from(value).toString()).toBe('FIRST')
})

test('refuses a JSON body of over 50,000 values', async () => {
  const withTags = (count) => send('PUT', '/things/1', JSON.stringify({ tags: Array(count).fill(0) }))
  expect((await withTags(49_998)).status).toBe(200)
  expect((await (await withTags(49_999)).json()).error).toMatchObject({ code: 'too-large' })
})

test('refuses an upload by its declared length, while its body is still open', async () => {
  const headers = { 'content-length': String(3e9) }
  const request = { method: 'POST', headers, body: new ReadableStream(), duplex: 'half' }
  expect((await api.request('/api/v1/shout', request)).status).toBe(413)
})

test('shortens an error that quotes a long input', async () => {
  const { error } = await errorResponse(new ParaPanelError('invalid', `No ${'x'.repeat(1e6)}. Try again.`), '').json()
  expect(error.message).toMatch(/^No x+ … x+\. Try again\.$/)
  expect(error.message).toHaveLength(2000)
})
