import { describe, expect, it, onTestFinished } from 'vitest'
import { finishedResults } from '../interrupted'
import { chat } from './chat'
import { findEndpoint } from './endpoints'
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
      {},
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

  it.each(['abort', 'repetition', 'error', 'model_length'])('keeps no text that ended by %s', async (reason) => {
    const { ask } = await serve((_, response) => answer(response, 'Half a', reason))
    expect(await ask('a')).toEqual([{ text: null, note: expect.stringMatching(/broke off|repeated|cut off/) }])
  })

  it.each([
    ['a', { content: 'Let me see.\n</think>\n\nDone.' }, 'Done.'],
    ['a', { content: '<think>Let me see.' }, null],
    ['a', { content: 'Done.', reasoning_content: 'Let me see.' }, 'Done.'],
    ['a', { content: null, reasoning_content: 'Let me see.' }, null],
    [
      'a',
      {
        content: [
          { type: 'thinking', thinking: [] },
          { type: 'text', text: 'Done.' },
        ],
      },
      'Done.',
    ],
    ['Type </think>.', { content: 'Enter </think>.' }, 'Enter </think>.'],
    ['Type </think>.', { content: 'Let me see.</think>Enter </think>.' }, 'Enter </think>.'],
  ])('leaves out the thinking about %j in %j', async (prompt, message, text) => {
    const { ask } = await serve((_, response) => response.end(JSON.stringify({ choices: [{ message }] })))
    expect(await ask(prompt)).toEqual([text ? { text } : { text, note: 'The reply held thinking, but no answer.' }])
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

  it.each([400, 500, 200])('stops early when HTTP %i comes with an error whatever the text', async (status) => {
    const { ask, seen } = await serve(
      (_, response) => response.writeHead(status).end(JSON.stringify([{ error: { message: 'No good' } }])),
      { concurrency: 1 },
    )
    await expect(ask(...'abcdefghij')).rejects.toThrow(/"default" fails whatever the text: it .*\(No good\)/)
    expect(new Set(seen.map(({ prompt }) => prompt)).size).toBe(4)
  })

  it('goes on when many texts in a row are themselves at fault', async () => {
    const { ask } = await serve(({ prompt }, response) =>
      prompt === 'long' ? response.writeHead(400).end() : answer(response, 'ok'),
    )
    const replies = await ask(...Array(9).fill('long'), 'short')
    expect(replies.map(({ text }) => text)).toEqual([...Array(9).fill(null), 'ok'])
  })

  it('hands back the replies that came before the credit ran out', async () => {
    const { ask } = await serve(
      ({ prompt }, response) => (prompt === 'a' ? answer(response, 'ok') : response.writeHead(402).end()),
      { concurrency: 1 },
    )
    expect(await finishedResults(ask('a', 'b', 'c'))).toMatchObject({
      finished: [{ at: 0, result: { text: 'ok' } }],
      interruption: { message: expect.stringContaining('HTTP 402') },
    })
  })

  it('says that a stopped server cannot be reached, without its address', async () => {
    const { ask, close } = await serve(() => {})
    await close()
    await expect(ask('a')).rejects.toThrow(/^The chat endpoint "default" could not be reached \(ECONNREFUSED\) in 3/)
  })
})

describe('a model that refuses parameters', () => {
  const unknownName = (name: string) => [
    { error: { code: 400, message: `Invalid JSON payload received. Unknown name "${name}": Cannot find field.` } },
  ]
  const services: [string, number, Record<string, unknown>, object, string][] = [
    [
      'OpenAI',
      400,
      {
        max_tokens: { error: { message: "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead." } },
        temperature: { error: { message: "Unsupported value: 'temperature' does not support 0 with this model." } },
      },
      { max_completion_tokens: 50, seed: 7 },
      'no temperature, so the model used its own; max_completion_tokens in place of max_tokens',
    ],
    [
      'Anthropic',
      400,
      { temperature: { type: 'error', error: { message: '`temperature` is deprecated for this model.' } } },
      { max_tokens: 50, seed: 7 },
      'no temperature',
    ],
    [
      'Gemini',
      400,
      { seed: unknownName('seed'), random_seed: unknownName('random_seed') },
      { max_tokens: 50, temperature: 0 },
      'no seed',
    ],
    [
      'Mistral',
      422,
      { seed: { message: { detail: [{ loc: ['body', 'seed'], msg: 'Extra inputs are not permitted', input: 7 }] } } },
      { max_tokens: 50, temperature: 0, random_seed: 7 },
      'random_seed in place of seed',
    ],
  ]

  it.each(services)('as %s does is asked its own way from then on', async (_, status, errors, accepted, change) => {
    const { ask, seen } = await serve(({ body }, response) => {
      const refused = Object.keys(errors).find((name) => name in body)
      if (refused) response.writeHead(status).end(JSON.stringify(errors[refused]))
      else answer(response, 'ok')
    })
    const reply = { text: 'ok', note: expect.stringContaining(`was sent: ${change}`) }
    expect(await ask('a', 'b')).toEqual([reply, reply])
    seen.length = 0
    expect(await ask('c')).toEqual([reply])
    expect(seen.map(({ body }) => body)).toEqual([{ model: 'small', messages: expect.anything(), ...accepted }])
  })

  it.each(['temperature: range: 0..1', "'max_tokens' is too large: 50", 'Unknown word in the text: seed'])(
    'is not inferred from "%s"',
    async (message) => {
      const { ask, seen } = await serve(({ prompt }, response) =>
        prompt === 'a' ? response.writeHead(400).end(JSON.stringify({ message })) : answer(response, 'ok'),
      )
      expect(await ask('a')).toEqual([{ text: null, note: expect.stringContaining(message) }])
      expect(await ask('b')).toEqual([{ text: 'ok' }])
      expect(seen.at(-1)?.body).toMatchObject({ max_tokens: 50, temperature: 0, seed: 7 })
    },
  )
})
