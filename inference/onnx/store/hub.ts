import { setTimeout as sleep } from 'node:timers/promises'
import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { fetchOutside, type Response } from '../../fetch-outside'
import { splitRevision } from '../../models/revision'
import { readRetryAfter } from '../../retry-after'

export interface HubFile {
  path: string
  bytes: number
  /** The hub names a large file by its SHA-256, and a small one by its Git blob id. */
  checksum: { kind: 'sha256' | 'git-blob'; hex: string }
}

export interface Waiting {
  signal?: AbortSignal
  /** Hears that the hub's rate limit was reached, and how long the pause will be. */
  onPause?(seconds: number): void
}

const ANSWER_TIMEOUT_MS = 120_000
/** The hub counts requests in windows of five minutes. */
const LONGEST_PAUSE_MS = 300_000
const MOST_PAUSES = 3

const modelInfo = z.object({
  sha: z.string().regex(/^[0-9a-f]{40}$/),
  cardData: z.object({ language: z.unknown().optional() }).nullish(),
})

const treePage = z.array(
  z.object({
    type: z.string(),
    path: z.string(),
    size: z.number(),
    oid: z.string(),
    lfs: z.object({ oid: z.string() }).nullish(),
  }),
)

const endpoint = (): string => (process.env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/+$/, '')

/** Only the host, since a mirror's address may hold a password. */
const hubHost = (): string => (URL.canParse(endpoint()) ? new URL(endpoint()).host : 'the address in HF_ENDPOINT')

/** A failure that another attempt may not meet. */
class HubOutage extends ParaPanelError {
  readonly transient = true

  constructor(message: string) {
    super('unavailable', message)
  }
}

/** Repeats `attempt` after the pause that the hub asks for, whenever it is refused for too many requests. */
export async function withinRateLimit<Result>(
  attempt: () => Promise<Result>,
  { signal, onPause }: Waiting,
): Promise<Result> {
  for (let pauses = 0; ; pauses++) {
    try {
      return await attempt()
    } catch (error) {
      const { pauseMs = Infinity } = error as { pauseMs?: number }
      if (pauseMs > LONGEST_PAUSE_MS || pauses === MOST_PAUSES) throw error
      // The hub counts in whole seconds, so its window may last up to one more.
      const seconds = Math.floor(pauseMs / 1000) + 1
      onPause?.(seconds)
      await sleep(seconds * 1000, undefined, { signal }).catch(() => signal?.throwIfAborted())
    }
  }
}

export function unreachable(id: string, cause: unknown): ParaPanelError {
  const inner = cause instanceof Error && cause.cause instanceof Error ? cause.cause : undefined
  const reason = inner ? ` (${'code' in inner ? String(inner.code) : inner.message})` : ''
  return new HubOutage(
    `Cannot download the model ${id}: the model hub at ${hubHost()} is unreachable${reason}. ` +
      'Check the network, set HF_ENDPOINT to a mirror, or name a folder that holds the model.',
  )
}

function refusal(id: string, { status, headers }: Response): ParaPanelError {
  const answer = `the model hub at ${hubHost()} answered ${status}`
  if (status === 401 || status === 403 || status === 404) {
    return new ParaPanelError(
      status === 403 ? 'unavailable' : 'not-found',
      `Cannot download the model ${id}: ${answer}. Check the name, set HF_TOKEN if the model is private or gated, ` +
        'or choose another model.',
    )
  }
  const pauseMs = status === 429 ? readRetryAfter(headers) : undefined
  if (pauseMs !== undefined) {
    const advice = `Try again in ${Math.ceil(pauseMs / 1000)} seconds, or set HF_TOKEN, which raises its limit on requests.`
    return Object.assign(new ParaPanelError('unavailable', `Cannot download the model ${id}: ${answer}. ${advice}`), {
      pauseMs,
    })
  }
  return new HubOutage(`Cannot download the model ${id}: ${answer}. Try again later.`)
}

async function request(id: string, route: string, signal: AbortSignal, extra = {}): Promise<Response> {
  if (/^(1|true|on|yes)$/i.test(process.env.HF_HUB_OFFLINE ?? '')) {
    throw new ParaPanelError('unavailable', `The model ${id} has not been downloaded, and HF_HUB_OFFLINE is set.`)
  }
  const token = process.env.HF_TOKEN
  const headers = { ...extra, ...(token ? { authorization: `Bearer ${token}` } : {}) }
  const response = await fetchOutside(`${endpoint()}/${route}`, { headers, signal }).catch((error: unknown) => {
    throw error instanceof ParaPanelError ? error : unreachable(id, error)
  })
  if (response.ok) return response
  await response.body?.cancel()
  throw refusal(id, response)
}

async function requestJson<Schema extends z.ZodType>(id: string, route: string, schema: Schema, waiting: Waiting) {
  const response = await withinRateLimit(() => request(id, route, AbortSignal.timeout(ANSWER_TIMEOUT_MS)), waiting)
  const parsed = schema.safeParse(await response.json().catch(() => undefined))
  if (!parsed.success) {
    throw new ParaPanelError('unavailable', `Cannot download the model ${id}: ${hubHost()} is not a model hub.`)
  }
  return { body: parsed.data as z.output<Schema>, links: response.headers.get('link') ?? '' }
}

/** The commit that a model's name ends with, or else its newest; its files; and the languages that its card declares. */
export async function describeOnHub(
  id: string,
  waiting: Waiting,
): Promise<{ revision: string; files: HubFile[]; languages: string[] }> {
  const { repository, revision } = splitRevision(id)
  const { body: info } = await requestJson(
    id,
    `api/models/${repository}/revision/${revision ?? 'main'}`,
    modelInfo,
    waiting,
  )
  if (!info.sha.startsWith(revision ?? '')) {
    throw new ParaPanelError(
      'not-found',
      `Cannot download the model ${id}: ${hubHost()} offers ${info.sha} in its place.`,
    )
  }
  const files: HubFile[] = []
  let query: string | undefined = '?recursive=true&expand=false'
  while (query) {
    const page: { body: z.output<typeof treePage>; links: string } = await requestJson(
      id,
      `api/models/${repository}/tree/${info.sha}${query}`,
      treePage,
      waiting,
    )
    for (const { type, path, size, oid, lfs } of page.body) {
      if (type !== 'file') continue
      files.push({ path, bytes: size, checksum: { kind: lfs ? 'sha256' : 'git-blob', hex: lfs?.oid ?? oid } })
    }
    // Only the query of the next page is taken, so that the token goes to no other host.
    query = /<[^?>]*(\?[^>]*)>;\s*rel="next"/.exec(page.links)?.[1]
  }
  const languages = [info.cardData?.language].flat().filter((language) => typeof language === 'string')
  return { revision: info.sha, files, languages }
}

/** Asks for a file from byte `from` on. A status of 200 instead of 206 means that the whole file follows. */
export function requestFile(id: string, revision: string, path: string, from: number, signal: AbortSignal) {
  const headers = { 'accept-encoding': 'identity', ...(from > 0 ? { range: `bytes=${from}-` } : {}) }
  return request(id, `${splitRevision(id).repository}/resolve/${revision}/${path}`, signal, headers)
}
