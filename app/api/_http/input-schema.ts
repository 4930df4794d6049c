import { z } from 'zod'
import type { Endpoint } from './endpoint'

export type JsonSchema = z.core.JSONSchema.JSONSchema

const schemas = new WeakMap<Endpoint, JsonSchema>()

/** An endpoint's input as JSON Schema. */
export function inputSchema(endpoint: Endpoint): JsonSchema {
  if (!schemas.has(endpoint)) {
    schemas.set(endpoint, z.toJSONSchema(endpoint.input, { io: 'input', unrepresentable: 'any' }))
  }
  return schemas.get(endpoint) as JsonSchema
}

export const takesJsonBody = ({ method, upload }: Endpoint): boolean => method !== 'GET' && !upload
