import { ParaPanelError } from '@/core/error'
import type { Endpoint } from './endpoint'

function match(pattern: string, segments: string[]): URLSearchParams | null {
  const parts = pattern.split('/').slice(1)
  if (parts.length !== segments.length) return null
  const fields = new URLSearchParams()
  for (const [index, part] of parts.entries()) {
    if (part.startsWith('{')) fields.set(part.slice(1, -1), segments[index])
    else if (part !== segments[index]) return null
  }
  return fields
}

/** Of the endpoints that fit, the one with the most fixed segments wins. */
export function findEndpoint(
  endpoints: Endpoint[],
  method: string,
  segments: string[],
): { endpoint: Endpoint; pathFields: URLSearchParams } {
  const [best] = endpoints
    .flatMap((endpoint) => {
      const pathFields = endpoint.method === method && match(endpoint.path, segments)
      return pathFields ? [{ endpoint, pathFields }] : []
    })
    .sort((a, b) => a.pathFields.size - b.pathFields.size)
  if (!best) throw new ParaPanelError('not-found', `The API has no ${method} route at this address.`)
  return best
}
