import type { z } from 'zod'
import type { Actor } from '@/lib/projects/actor'

interface Route<Schema extends z.ZodObject> {
  method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE'
  /** Below /api/v1, with `{name}` for a field of the input. */
  path: string
  summary: string
  /** The use case's schema. Fields that are not in the path come from the JSON body, or else from the query. */
  input: Schema
  /** The body is a file, which `run` streams from the request. The input then comes from the query. */
  upload?: boolean
}

/** Returns a value to be sent as JSON, or a Response of its own, such as a `download`. */
type Run<Caller, Input> = (caller: Caller, input: Input, request: Request) => Promise<unknown>

export type Endpoint = Route<z.ZodObject> &
  (
    | { access: 'user'; run: Run<Actor, unknown> }
    | { access: 'rater'; run: Run<string, unknown> }
    | { access: 'public'; run: Run<null, unknown> }
  )

// The input is handed on unchecked, because every use case validates its own.
const define =
  <Caller>(access: Endpoint['access']) =>
  <Schema extends z.ZodObject>(route: Route<Schema> & { run: Run<Caller, z.input<Schema>> }): Endpoint =>
    ({ ...route, access }) as unknown as Endpoint

/** For someone with a session or an API token. */
export const endpoint = define<Actor>('user')

/** For a rater; the caller is the token of their link. */
export const raterEndpoint = define<string>('rater')

/** For anyone. The input itself must carry the proof, such as a one-time token. */
export const publicEndpoint = define<null>('public')
