import { setTimeout as sleep } from 'node:timers/promises'
import pLimit, { type LimitFunction } from 'p-limit'
import { ParaPanelError } from '@/core/error'
import { fetchOutside, type Response } from '../fetch-outside'
import { Interrupted } from '../interrupted'
import type { Message } from '../models/chat-model'
import { readRetryAfter } from '../retry-after'
import type { Endpoint } from './endpoints'
import { describeAdaptation, newlyRefused, spellParameters, type Parameters } from './parameters'
import { readFirstToken, readPromptTokens } from './read-probabilities'
import { readReply, serverMessage, type Reply } from './read-reply'

export interface ChatRequest extends Parameters {
  model: string
  before?: Message[]
  prompt: string
  /** By default the reply's text. The others give probabilities in its `tokens`. */
  wants?: keyof typeof EXCHANGES
}

const messagesOf = (prompt: string, before: Message[] = []) => [...before, { role: 'user', content: prompt }]

/** For each thing that a request may want: its route from `chat/completions`, what it sends, and how its reply is read. */
const EXCHANGES = {
  text: {
    route: 'completions',
    body: (prompt: string, before?: Message[]) => ({ messages: messagesOf(prompt, before) }),
    read: readReply,
  },
  'first-token': {
    route: 'completions',
    // OpenAI and vLLM allow no more than 20.
    body: (prompt: string) => ({ messages: messagesOf(prompt), logprobs: true, top_logprobs: 20 }),
    read: readFirstToken,
  },
  'prompt-tokens': {
    route: '../completions',
    body: (prompt: string) => ({ prompt, echo: true, logprobs: 1 }),
    read: readPromptTokens,
  },
}

export interface Patience {
  attempts: number
  /** The first pause between attempts. It doubles each time. */
  backoffMs: number
}

export interface ChatHooks {
  /** Aborts the requests in flight, and no more are sent. */
  signal?: AbortSignal
  /** Hears how a request had to be adapted to its model. */
  onNotice?(notice: string): void
}

const MAX_RETRY_AFTER_MS = 120_000
const FAILURES_BEFORE_TRIAL = 3
const TRIAL_PROMPT = 'Reply with the word OK.'

/** A request that got no completion. */
interface Setback {
  problem: string
  /** Another attempt may succeed. */
  passing?: boolean
  /** It has nothing to do with this text. */
  everyText?: boolean
  retryAfterMs?: number
  /** What the server said against the request. */
  objection?: string
}

// Shared by all batches of a process, since the limit protects the server.
const limits = new Map<string, LimitFunction>()

/** By endpoint and model, the names of parameters that were refused. */
const refusals = new Map<string, string[]>()

/**
 * One reply per request, in order. A request that fails by itself gives a note. A cancellation, or what would fail
 * every request, such as a wrong key, stops the rest and throws `Interrupted` with the replies so far.
 */
export async function chat(
  endpoint: Endpoint,
  requests: ChatRequest[],
  { signal, onNotice }: ChatHooks = {},
  patience: Patience = { attempts: 5, backoffMs: 1000 },
): Promise<Reply[]> {
  const limit = limits.get(endpoint.name) ?? pLimit(endpoint.concurrency)
  limit.concurrency = endpoint.concurrency
  limits.set(endpoint.name, limit)
  const failed = new AbortController()
  const stop = AbortSignal.any([failed.signal, ...(signal ? [signal] : [])])
  const finished: (Reply | undefined)[] = requests.map(() => undefined)
  let failuresInRow = 0
  let trial: Promise<void> | undefined

  /** Several texts in a row may be at fault, as when all are too long. A harmless prompt tells whether they are. */
  async function requireWorking(request: ChatRequest): Promise<void> {
    const result = await askAdapting(endpoint, { ...request, before: [], prompt: TRIAL_PROMPT }, stop)
    if ('problem' in result) throw unusable(endpoint, `fails whatever the text: it ${result.problem}`)
    failuresInRow = 0
    trial = undefined
  }

  async function ask(request: ChatRequest): Promise<Reply> {
    await trial
    const result = await askUntilAnswered(endpoint, request, patience, stop)
    if ('problem' in result) {
      if (++failuresInRow >= Math.min(FAILURES_BEFORE_TRIAL, requests.length)) await (trial ??= requireWorking(request))
      return { text: null, note: `The chat endpoint ${result.problem}.` }
    }
    failuresInRow = 0
    if (result.text !== null && result.note) onNotice?.(result.note)
    return result
  }

  const askOrStop = (request: ChatRequest, at: number) =>
    ask(request).then(
      (reply) => (finished[at] = reply),
      (error: unknown) => {
        failed.abort(error)
        throw new Interrupted(stop.reason, finished)
      },
    )
  return Promise.all(requests.map((request, at) => limit(askOrStop, request, at)))
}

async function askUntilAnswered(endpoint: Endpoint, request: ChatRequest, patience: Patience, stop: AbortSignal) {
  for (let attempt = 1; ; attempt++) {
    const result = await askAdapting(endpoint, request, stop)
    if (!('problem' in result) || !result.passing) return result
    const { problem, everyText, retryAfterMs = 0 } = result
    if (retryAfterMs > MAX_RETRY_AFTER_MS) {
      throw unusable(endpoint, `${problem} and asks for a pause of ${Math.ceil(retryAfterMs / 60_000)} minutes`)
    }
    if (attempt === patience.attempts) {
      if (everyText) throw unusable(endpoint, `${problem} in ${attempt} attempts`)
      return { problem: `${problem} in ${attempt} attempts` }
    }
    // Jitter keeps requests that failed together from returning together.
    const backoff = patience.backoffMs * 2 ** (attempt - 1) * (0.75 + Math.random() / 2)
    await sleep(Math.max(retryAfterMs, backoff), undefined, { signal: stop })
  }
}

/** Renames or leaves out the parameters that the model refuses. That is remembered only once it has led to a reply. */
async function askAdapting(endpoint: Endpoint, request: ChatRequest, stop: AbortSignal): Promise<Reply | Setback> {
  const key = `${endpoint.name} ${endpoint.url} ${request.model}`
  for (let refused = refusals.get(key) ?? []; ;) {
    const result = await askOnce(endpoint, request, refused, stop)
    if (!('problem' in result)) {
      if (refused.length === 0) return result
      refusals.set(key, refused)
      return { note: describeAdaptation(refused), ...result }
    }
    const more = newlyRefused(result.objection ?? '', refused)
    if (more.length === 0) return result
    refused = [...refused, ...more]
  }
}

async function askOnce(
  endpoint: Endpoint,
  request: ChatRequest,
  refused: string[],
  stop: AbortSignal,
): Promise<Reply | Setback> {
  stop.throwIfAborted()
  const { model, prompt, before, wants = 'text' } = request
  const exchange = EXCHANGES[wants]
  const timeout = AbortSignal.timeout(endpoint.timeoutMs)
  let response: Response
  let body: string
  try {
    response = await fetchOutside(new URL(exchange.route + endpoint.url.search, endpoint.url), {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...(endpoint.key && { authorization: `Bearer ${endpoint.key}` }) },
      body: JSON.stringify({ model, ...exchange.body(prompt, before), ...spellParameters(request, refused) }),
      // Following a redirect would send the texts somewhere that the administrator did not choose.
      redirect: 'manual',
      signal: AbortSignal.any([stop, timeout]),
    })
    body = await response.text()
  } catch (error) {
    if (stop.aborted || error instanceof ParaPanelError) throw error
    if (timeout.aborted) return { problem: `did not answer within ${endpoint.timeoutMs / 1000} s`, passing: true }
    // Only the code is passed on: the error's message holds the address.
    const code = (error as { cause?: { code?: string } }).cause?.code || 'no connection'
    if (['UND_ERR_SOCKET', 'ECONNRESET'].includes(code)) return { problem: 'dropped the connection', passing: true }
    return { problem: `could not be reached (${code})`, passing: true, everyText: true }
  }
  return (response.ok && exchange.read(body, prompt, endpoint)) || readSetback(response, body, endpoint)
}

function readSetback({ ok, status, headers }: Response, body: string, endpoint: Endpoint): Setback {
  // Some services quote part of a wrong key, so this body is not shown.
  if (status === 401 || status === 403) throw unusable(endpoint, `refused its key (HTTP ${status})`)
  const message = serverMessage(body, endpoint)
  const quoted = message && ` (${message.slice(0, 200).toWellFormed()})`
  if (ok) return { problem: `gave a reply that is no chat completion${quoted}` }
  if (status < 400) throw unusable(endpoint, `redirects (HTTP ${status}); its URL must be the final address`)
  const problem = `answered HTTP ${status}${quoted}`
  if ([402, 404, 405].includes(status)) throw unusable(endpoint, problem)
  if (status !== 408 && status !== 429 && status < 500) return { problem, objection: message }
  return { problem, passing: true, everyText: [429, 502, 503].includes(status), retryAfterMs: readRetryAfter(headers) }
}

const unusable = ({ name }: Endpoint, problem: string) =>
  new ParaPanelError('unavailable', `The chat endpoint "${name}" ${problem}.`)
