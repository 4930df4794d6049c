import { describe, expect, it, onTestFinished } from 'vitest'
import { chat } from './chat'
import { findEndpoint } from './endpoints'
import { readRetryAfter } from './read-reply'
import { answer, mockEndpoint } from './testing/mock-endpoint'

const KEY = 'sk-test-0123456789'

async function serve(
  handle: Parameters<typeof mockEndpoint>[0],
  settings: { concurrency?: number; timeoutMs?: number } = {},
) {
  const server = await mockEndpoint(handle)
  onTestFinished(server.close)
  const endpoint = { ...findEndpoint('', { PARAPANEL_LLM_URL: server.url, PARAPANEL_LLM_KEY: KEY }), ...settings }
  const ask = (...prompts: string[]) =>
    chat(
      endpoint,
      prompts.map((prompt) => ({ model: 'small', prompt, temperature: 0, maxTokens: 50, seed: 7 })),
      { attempts: 3, backoffMs: 20 },
    )
  return { ...server, ask }
}

describe('chat', () => {
  it('sends the key, model and seed, and keeps replies in order', async () => {
    const { ask, seen } = await serve(({ prompt }, response) =>
      setTimeout(answer, prompt === 'a' ? 40 : 0, response, ` <think>hm</think> ${prompt}\0! `),
    )
    expect(await ask('a', 'b')).toEqual([{ text: 'a!' }, { text: 'b!' }])
    expect(seen[0]).toMatchObject({
      path: '/v1/chat/completions',
      headers: { authorization: `Bearer ${KEY}` },
      body: { model: 'small', seed: 7 },
    })
  })

  it('holds the limit on concurrent requests across callers', async () => {
    let [open, most] = [0, 0]
    const { ask } = await serve(
      (_, response) => {
        most = Math.max(most, ++open)
        setTimeout(() => {
          open--
          answer(response, 'ok')
        }, 30)
      },
      { concurrency: 2 },
    )
    await Promise.all([ask('a', 'b', 'c'), ask('d', 'e', 'f')])
    expect(most).toBeLessThanOrEqual(2)
  })

  it('fails only the item whose reply is cut off, empty, filtered, malformed or refused', async () => {
    const { ask, seen } = await serve(({ prompt }, response) => {
      if (prompt === 'html') response.end('<html>')
      else if (prompt === 'long')
        response.writeHead(400).end(JSON.stringify({ error: { message: `too long, ${KEY}` } }))
      else answer(response, prompt === 'empty' ? null : 'words', prompt)
    })
    expect(await ask('length', 'empty', 'content_filter', 'html', 'long', 'stop')).toEqual([
      { text: null, note: expect.stringContaining('cut off') },
      { text: null, note: expect.stringContaining('empty') },
      { text: null, note: expect.stringContaining('content filter') },
      { text: null, note: expect.stringContaining('no chat completion') },
      { text: null, note: 'The chat endpoint answered HTTP 400 (too long, [key]).' },
      { text: 'words' },
    ])
    expect(seen).toHaveLength(6)
  })

  it('retries a dropped connection and a server error', async () => {
    const { ask } = await serve((_, response, count) => {
      if (count === 1) response.destroy()
      else if (count === 2) response.writeHead(503).end()
      else answer(response, 'at last')
    })
    expect(await ask('a')).toEqual([{ text: 'at last' }])
  })

  it('waits as long as Retry-After says', async () => {
    const { ask, seen } = await serve((_, response, count) =>
      count === 1 ? response.writeHead(429, { 'retry-after': '1' }).end() : answer(response, 'ok'),
    )
    await ask('a')
    expect(seen[1].time - seen[0].time).toBeGreaterThan(950)
  })

  it('gives up on an item that keeps failing or hanging, and answers the others', async () => {
    const { ask, seen } = await serve(
      ({ prompt }, response) => {
        if (prompt === 'crash') response.writeHead(500).end()
        if (prompt === 'fine') answer(response, 'ok')
      },
      { timeoutMs: 400 },
    )
    expect(await ask('crash', 'hang', 'fine')).toEqual([
      { text: null, note: 'The chat endpoint answered HTTP 500 in 3 attempts.' },
      { text: null, note: expect.stringContaining('did not answer') },
      { text: 'ok' },
    ])
    expect(seen.filter(({ prompt }) => prompt === 'hang').length).toBeLessThanOrEqual(3)
  })

  it.each([
    [401, {}, /^The chat endpoint "default" refused its key \(HTTP 401\)\.$/],
    [404, {}, /HTTP 404 \(bad \[key\]\)/],
    [307, { location: '/elsewhere' }, /redirects/],
    [429, { 'retry-after': '3600' }, /pause of 60 minutes/],
  ])('stops everything at HTTP %i', async (status, headers, message) => {
    const { ask, seen } = await serve(
      (_, response) => response.writeHead(status, headers).end(JSON.stringify({ error: `bad ${KEY}` })),
      { concurrency: 1 },
    )
    await expect(ask('a', 'b', 'c')).rejects.toThrow(message)
    expect(seen).toHaveLength(1)
  })

  it('says that a stopped server cannot be reached, without its address', async () => {
    const { ask, close } = await serve(() => {})
    await close()
    await expect(ask('a')).rejects.toThrow(/^The chat endpoint "default" could not be reached \(ECONNREFUSED\) in 3/)
  })
})

it('reads Retry-After as seconds or as a date', () => {
  const now = Date.parse('2026-01-01T00:00:00Z')
  const headers = ['2', 'Thu, 01 Jan 2026 00:00:05 GMT', 'soon', null]
  expect(headers.map((header) => readRetryAfter(header, now))).toEqual([2000, 5000, undefined, undefined])
})
