import { setTimeout as sleep } from 'node:timers/promises'
import pLimit, { type LimitFunction } from 'p-limit'
import { ParaPanelError } from '@/core/error'
import type { Endpoint } from './endpoints'
import { readReply, readRetryAfter, serverMessage, type Reply } from './read-reply'

export interface ChatRequest {
  model: string
  prompt: string
  temperature: number
  maxTokens: number
  seed: number
}

export interface Patience {
  attempts: number
  /** The first pause between attempts. It doubles each time. */
  backoffMs: number
}

const MAX_RETRY_AFTER_MS = 120_000

/** A failure that may pass. `everyText` says that it has nothing to do with this text. */
interface Setback {
  problem: string
  everyText: boolean
  retryAfterMs?: number
}

// Shared by all batches of a process, since the limit protects the server.
const limits = new Map<string, LimitFunction>()

/**
 * One reply per request, in order. A request that fails by itself gives a note.
 * What would fail every request, such as a wrong key, throws and stops the rest.
 */
export async function chat(
  endpoint: Endpoint,
  requests: ChatRequest[],
  patience: Patience = { attempts: 5, backoffMs: 1000 },
): Promise<Reply[]> {
  const limit = limits.get(endpoint.name) ?? pLimit(endpoint.concurrency)
  limit.concurrency = endpoint.concurrency
  limits.set(endpoint.name, limit)
  const stop = new AbortController()
  const ask = (request: ChatRequest) =>
    askUntilAnswered(endpoint, request, patience, stop.signal).catch((error: unknown) => {
      stop.abort(error)
      throw stop.signal.reason
    })
  return Promise.all(requests.map((request) => limit(ask, request)))
}

async function askUntilAnswered(endpoint: Endpoint, request: ChatRequest, patience: Patience, stop: AbortSignal) {
  for (let attempt = 1; ; attempt++) {
    stop.throwIfAborted()
    const result = await askOnce(endpoint, request, stop)
    if (!('problem' in result)) return result
    const { problem, everyText, retryAfterMs = 0 } = result
    if (retryAfterMs > MAX_RETRY_AFTER_MS) {
      throw unusable(endpoint, `${problem} and asks for a pause of ${Math.ceil(retryAfterMs / 60_000)} minutes`)
    }
    if (attempt === patience.attempts) {
      if (everyText) throw unusable(endpoint, `${problem} in ${attempt} attempts`)
      return { text: null, note: `The chat endpoint ${problem} in ${attempt} attempts.` }
    }
    // Jitter keeps requests that failed together from returning together.
    const backoff = patience.backoffMs * 2 ** (attempt - 1) * (0.75 + Math.random() / 2)
    await sleep(Math.max(retryAfterMs, backoff), undefined, { signal: stop })
  }
}

async function askOnce(endpoint: Endpoint, request: ChatRequest, stop: AbortSignal): Promise<Reply | Setback> {
  const { model, prompt, temperature, maxTokens, seed } = request
  const timeout = AbortSignal.timeout(endpoint.timeoutMs)
  let response: Response
  let body: string
  try {
    response = await fetch(endpoint.url, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...(endpoint.key && { authorization: `Bearer ${endpoint.key}` }) },
      body: JSON.stringify({
        model,
        messages: [{ role: 'user', content: prompt }],
        temperature,
        max_tokens: maxTokens,
        seed,
      }),
      // Following a redirect would send the texts somewhere that the administrator did not choose.
      redirect: 'manual',
      signal: AbortSignal.any([stop, timeout]),
    })
    body = await response.text()
  } catch (error) {
    if (timeout.aborted) return { problem: `did not answer within ${endpoint.timeoutMs / 1000} s`, everyText: false }
    // Only the code is passed on: the error's message holds the address.
    const code = (error as { cause?: { code?: string } }).cause?.code ?? 'no connection'
    if (['UND_ERR_SOCKET', 'ECONNRESET'].includes(code)) return { problem: 'dropped the connection', everyText: false }
    return { problem: `could not be reached (${code})`, everyText: true }
  }

  const { status } = response
  if (response.ok) return readReply(body, endpoint)
  // Some services quote part of a wrong key, so this body is not shown.
  if (status === 401 || status === 403) throw unusable(endpoint, `refused its key (HTTP ${status})`)
  if (status < 400) throw unusable(endpoint, `redirects (HTTP ${status}); its URL must be the final address`)
  const problem = `answered HTTP ${status}${serverMessage(body, endpoint)}`
  if ([402, 404, 405].includes(status)) throw unusable(endpoint, problem)
  if (status !== 408 && status !== 429 && status < 500) return { text: null, note: `The chat endpoint ${problem}.` }
  const retryAfterMs = readRetryAfter(response.headers.get('retry-after'), Date.now())
  return { problem, everyText: [429, 502, 503].includes(status), retryAfterMs }
}

const unusable = ({ name }: Endpoint, problem: string) =>
  new ParaPanelError('unavailable', `The chat endpoint "${name}" ${problem}.`)
