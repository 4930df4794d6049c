import { Hono } from 'hono'
import { ParaPanelError } from '@/core/error'
import type { Actor } from '@/lib/projects/actor'
import { actorOfApiToken } from '@/lib/projects/api-tokens'
import { sessionActor } from '../../_session/session-actor'
import { download, type Download } from './download'
import type { Endpoint } from './endpoint'
import { errorResponse } from './error-response'
import { bytesOf, readInput } from './read-input'
import { refuseCrossSite } from './refuse-cross-site'

async function signedIn(bearer: string | undefined): Promise<Actor> {
  const actor = bearer ? await actorOfApiToken(bearer) : await sessionActor()
  if (!actor) throw new ParaPanelError('unauthenticated', 'Sign in, or send an API token as a bearer token.')
  return actor
}

/** The caller comes first, so that no body is read for someone who is not signed in. */
async function call(endpoint: Endpoint, request: Request, pathFields: URLSearchParams): Promise<unknown> {
  const bearer = request.headers.get('authorization')?.match(/^Bearer (\S+)$/i)?.[1]
  const input = (): Promise<object> => readInput(endpoint, request, pathFields)
  const body = bytesOf(request)
  if (endpoint.access === 'public') return endpoint.run(null, await input(), body)
  if (endpoint.access === 'user') return endpoint.run(await signedIn(bearer), await input(), body)
  if (!bearer) throw new ParaPanelError('unauthenticated', 'Send the token of a rating link as a bearer token.')
  return endpoint.run(bearer, await input(), body)
}

async function answer(endpoint: Endpoint, request: Request, pathFields: URLSearchParams): Promise<Response> {
  try {
    if (request.method !== 'GET') refuseCrossSite(request)
    const result = await call(endpoint, request, pathFields)
    if ('download' in endpoint.reply) return download(result as Download)
    return Response.json(result ?? {}, { headers: { 'cache-control': 'no-store' } })
  } catch (error) {
    return errorResponse(error, `${endpoint.method} ${endpoint.path}`)
  }
}

const fieldsInPath = ({ path }: Endpoint): number => path.split('{').length

/** Serves the endpoints below /api/v1. Hono's validators are not used: they know no input that mixes query and body. */
export function routeApi(endpoints: Endpoint[]): Hono {
  const api = new Hono().basePath('/api/v1')
  api.notFound(({ req }) =>
    errorResponse(new ParaPanelError('not-found', `The API has no ${req.method} route at this address.`), 'unknown'),
  )
  // The first route that fits wins, so `/raters/file` must come before `/raters/{id}`.
  for (const endpoint of endpoints.toSorted((a, b) => fieldsInPath(a) - fieldsInPath(b))) {
    api.on(endpoint.method, endpoint.path.replace(/\{(\w+)\}/g, ':$1'), (context) =>
      // Hono would answer HEAD by running GET and dropping the body, which leaves a download's file open.
      context.req.method === 'HEAD'
        ? context.notFound()
        : answer(endpoint, context.req.raw, new URLSearchParams(context.req.param())),
    )
  }
  return api
}
