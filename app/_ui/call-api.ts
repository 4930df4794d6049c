import type { FieldProblem } from '@/core/error'
import type { DownloadRoute, InputOf, JsonRoute, ReplyOf, Route } from '../api/v1/_endpoints/routes'

export class ApiError extends Error {
  constructor(
    /** 0 when the server did not answer. */
    readonly status: number,
    message: string,
    readonly fields: FieldProblem[] = [],
  ) {
    super(message)
  }
}

/** Fills in the fields of a route's path, and returns the input's other fields. */
function locate(route: Route, input: object): { method: string; path: string; rest: Record<string, unknown> } {
  const [method, pattern] = route.split(' ')
  const rest: Record<string, unknown> = { ...input }
  const path = pattern.replace(/\{(\w+)\}/g, (_, name: string) => {
    const value = String(rest[name])
    delete rest[name]
    return encodeURIComponent(value)
  })
  return { method, path: `/api/v1${path}`, rest }
}

/** The address with all of the input in it. A list repeats its parameter, an object is JSON, and blanks are left out. */
export function apiAddress<R extends Route>(route: R, input: InputOf<R>): string {
  const { path, rest } = locate(route, input)
  const fields = Object.entries(rest).flatMap(([name, values]) =>
    [values ?? []]
      .flat()
      .flatMap((value) => (value === '' ? [] : [[name, typeof value === 'string' ? value : JSON.stringify(value)]])),
  )
  return fields.length > 0 ? `${path}?${new URLSearchParams(fields)}` : path
}

/** Where a link to a download points. */
export const downloadHref: <R extends DownloadRoute>(route: R, input: InputOf<R>) => string = apiAddress

/** Calls the REST API from the browser. The endpoint table gives the types of the input and the reply. */
export async function callApi<R extends JsonRoute>(
  route: R,
  input: InputOf<R>,
  options: { bearer?: string; signal?: AbortSignal } = {},
): Promise<ReplyOf<R>> {
  const unreachable = new ApiError(0, 'The server cannot be reached. Check your connection and try again.')
  const { method, path, rest } = locate(route, input)
  const response = await fetch(method === 'GET' ? apiAddress(route, input) : path, {
    method,
    headers: {
      'content-type': 'application/json',
      ...(options.bearer && { authorization: `Bearer ${options.bearer}` }),
    },
    body: method === 'GET' ? undefined : JSON.stringify(rest),
    signal: options.signal,
  }).catch(() => Promise.reject(unreachable))
  // An answer that is not ours comes from a proxy or a captive portal.
  const answer = await response.json().catch(() => Promise.reject(unreachable))
  if (response.ok) return answer
  throw answer?.error?.message ? new ApiError(response.status, answer.error.message, answer.error.fields) : unreachable
}
