import { z } from 'zod'
import type { Actor } from '@/lib/projects/actor'
import type { Download } from './download'

export type Method = 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE'

/** No input, or the reply `{}` of a use case that returns nothing. */
export const nothing = z.object({})

/** The reply of a use case that makes something. */
export const created = z.object({ id: z.string() })

/** A schema for JSON, or the media types that a download can have. */
type Reply = z.ZodType | { download: string[] }

type Result<R extends Reply> = R extends z.ZodType
  ? z.output<R> extends Record<string, never>
    ? void
    : z.input<R>
  : Download

interface Declaration<M extends Method, Path extends string, Input extends z.ZodObject, R extends Reply> {
  method: M
  /** Below /api/v1, with `{name}` for a field of the input. */
  path: Path
  summary: string
  /** The use case's schema. Fields that are not in the path come from the JSON body, or else from the query. */
  input: Input
  /** The type check and a test hold `run` to this. The server does not, as that would cost time on every request. */
  reply: R
  /** The body is a file, which `run` gets as a stream. The input then comes from the query. */
  upload?: boolean
}

type Run<Caller, Input, Output> = (caller: Caller, input: Input, body: AsyncIterable<Uint8Array>) => Promise<Output>

export type Endpoint<
  M extends Method = Method,
  Path extends string = string,
  Input extends z.ZodObject = z.ZodObject,
  R extends Reply = Reply,
> = Declaration<M, Path, Input, R> &
  (
    | { access: 'user'; run: Run<Actor, unknown, unknown> }
    | { access: 'rater'; run: Run<string, unknown, unknown> }
    | { access: 'public'; run: Run<null, unknown, unknown> }
  )

// The input is handed on unchecked, because every use case validates its own.
const define =
  <Caller>(access: Endpoint['access']) =>
  <M extends Method, Path extends string, Input extends z.ZodObject, R extends Reply>(
    declaration: Declaration<M, Path, Input, R> & { run: NoInfer<Run<Caller, z.input<Input>, Result<R>>> },
  ): Endpoint<M, Path, Input, R> =>
    ({ ...declaration, access }) as unknown as Endpoint<M, Path, Input, R>

/** For someone with a session or an API token. */
export const endpoint = define<Actor>('user')

/** For a rater; the caller is the token of their link. */
export const raterEndpoint = define<string>('rater')

/** For anyone. The input itself must carry the proof, such as a one-time token. */
export const publicEndpoint = define<null>('public')
