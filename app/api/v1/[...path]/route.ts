import { ParaPanelError } from '@/core/error'
import type { Actor } from '@/lib/projects/actor'
import { actorOfApiToken } from '@/lib/projects/api-tokens'
import { sessionActor } from '../../../_session/session-actor'
import type { Endpoint } from '../../_http/endpoint'
import { errorResponse } from '../../_http/error-response'
import { findEndpoint } from '../../_http/find-endpoint'
import { readInput } from '../../_http/read-input'
import { refuseCrossSite } from '../../_http/refuse-cross-site'
import { endpoints } from '../_endpoints/list'

async function signedIn(bearer: string | undefined): Promise<Actor> {
  const actor = bearer ? await actorOfApiToken(bearer) : await sessionActor()
  if (!actor) throw new ParaPanelError('unauthenticated', 'Sign in, or send an API token as a bearer token.')
  return actor
}

async function call(endpoint: Endpoint, request: Request, pathFields: URLSearchParams): Promise<unknown> {
  const bearer = request.headers.get('authorization')?.match(/^Bearer (\S+)$/i)?.[1]
  const input = (): Promise<object> => readInput(endpoint, request, pathFields)
  if (endpoint.access === 'public') return endpoint.run(null, await input(), request)
  if (endpoint.access === 'user') return endpoint.run(await signedIn(bearer), await input(), request)
  if (!bearer) throw new ParaPanelError('unauthenticated', 'Send the token of a rating link as a bearer token.')
  return endpoint.run(bearer, await input(), request)
}

async function handle(request: Request, { params }: { params: Promise<{ path: string[] }> }): Promise<Response> {
  let route = 'unknown'
  try {
    const { endpoint, pathFields } = findEndpoint(endpoints, request.method, (await params).path)
    route = `${endpoint.method} ${endpoint.path}`
    if (request.method !== 'GET') refuseCrossSite(request)
    const result = await call(endpoint, request, pathFields)
    if (result instanceof Response) return result
    return Response.json(result ?? {}, { headers: { 'cache-control': 'no-store' } })
  } catch (error) {
    return errorResponse(error, route)
  }
}

export { handle as DELETE, handle as GET, handle as PATCH, handle as POST, handle as PUT }
