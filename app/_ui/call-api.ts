import type { FieldProblem } from '@/core/error'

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

/** Calls the REST API from the browser. `path` is below /api/v1. A Blob is sent as it is, anything else as JSON. */
export async function callApi<Result = unknown>(
  method: string,
  path: string,
  body?: unknown,
  options: { bearer?: string; signal?: AbortSignal } = {},
): Promise<Result> {
  const unreachable = new ApiError(0, 'The server cannot be reached. Check your connection and try again.')
  const response = await fetch(`/api/v1${path}`, {
    method,
    headers: {
      'content-type': body instanceof Blob ? 'application/octet-stream' : 'application/json',
      ...(options.bearer && { authorization: `Bearer ${options.bearer}` }),
    },
    body: body === undefined || body instanceof Blob ? body : JSON.stringify(body),
    signal: options.signal,
  }).catch(() => Promise.reject(unreachable))
  // An answer that is not ours comes from a proxy or a captive portal.
  const answer = await response.json().catch(() => Promise.reject(unreachable))
  if (response.ok) return answer as Result
  throw answer?.error?.message ? new ApiError(response.status, answer.error.message, answer.error.fields) : unreachable
}
