import { OpenAPIHono, type RouteConfig } from '@hono/zod-openapi'
import { z } from 'zod'
import manifest from '@/package.json'
import type { Endpoint } from './endpoint'
import { errorSchema } from './error-response'
import { inputSchema, takesJsonBody, type JsonSchema } from './input-schema'

const json = (schema: object) => ({ 'application/json': { schema } })

type Registry = OpenAPIHono['openAPIRegistry']

/**
 * A schema as JSON Schema, with its named parts registered as components.
 * Zod converts it, since the library's own converter garbles a pattern with flags and loses the length of a tuple.
 */
function describe(registry: Registry, schema: z.ZodType): object {
  // As a field, a schema that has a name becomes a reference too.
  const converted = z.toJSONSchema(z.object({ schema }), {
    io: 'input',
    unrepresentable: 'any',
    override({ zodSchema, jsonSchema }) {
      if (zodSchema instanceof z.ZodDate) Object.assign(jsonSchema, { type: 'string', format: 'date-time' })
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum
    },
  })
  const { properties, $defs = {} } = JSON.parse(
    JSON.stringify(converted).replaceAll('#/$defs/', '#/components/schemas/'),
  )
  for (const name of Object.keys($defs)) registry.registerComponent('schemas', name, $defs[name])
  return properties.schema
}

const security: Record<Endpoint['access'], RouteConfig['security']> = {
  user: [{ apiToken: [] }],
  rater: [{ raterLink: [] }],
  public: [],
}

const inPath = ({ path }: Endpoint, name: string) => path.includes(`{${name}}`)
const inBody = (endpoint: Endpoint, name: string) => takesJsonBody(endpoint) && !inPath(endpoint, name)

/** The schemas by which `readInput` converts the address's strings. An object is written there as JSON. */
function parameters(endpoint: Endpoint): RouteConfig['parameters'] {
  const { properties = {}, required = [] } = inputSchema(endpoint)
  return Object.entries(properties as Record<string, JsonSchema>)
    .filter(([name]) => !inBody(endpoint, name))
    .map(([name, { description, ...schema }]) => ({
      name,
      in: inPath(endpoint, name) ? 'path' : 'query',
      description,
      required: inPath(endpoint, name) || required.includes(name),
      ...(schema.type === 'object' ? { content: json(schema) } : { schema: schema as object }),
    }))
}

function request(registry: Registry, endpoint: Endpoint): RouteConfig['request'] {
  if (endpoint.upload) {
    const content = { 'application/octet-stream': { schema: {} } }
    return { body: { description: 'The file itself, not a form.', required: true, content } }
  }
  const fields = Object.entries(endpoint.input.shape).filter(([name]) => inBody(endpoint, name))
  if (fields.length === 0) return undefined
  const required = inputSchema(endpoint).required?.some((name) => inBody(endpoint, name)) ?? false
  return { body: { required, content: json(describe(registry, z.object(Object.fromEntries(fields)))) } }
}

function success(registry: Registry, { reply }: Endpoint): RouteConfig['responses'][string] {
  if (!('download' in reply)) return { description: 'The reply.', content: json(describe(registry, reply)) }
  const types = reply.download.map((type) => [type.split(';')[0], {}])
  return { description: 'A file to save.', content: Object.fromEntries(types) }
}

function operation(registry: Registry, endpoint: Endpoint): RouteConfig {
  const { path, summary, access } = endpoint
  const method = endpoint.method.toLowerCase() as RouteConfig['method']
  const [first, second] = path.split('/').filter((part) => part && !part.startsWith('{'))
  return {
    method,
    path,
    summary,
    // For example, `get-projects-by-id-studies`.
    operationId: method + path.replace(/\{\w+\}/g, 'by-id').replaceAll('/', '-'),
    tags: [(first === 'projects' && second) || first],
    security: security[access],
    parameters: parameters(endpoint),
    request: request(registry, endpoint),
    responses: {
      200: success(registry, endpoint),
      default: { description: 'What went wrong.', content: json(describe(registry, errorSchema)) },
    },
  }
}

/** The OpenAPI document. A schema with an `id` in its `.meta()` becomes a named component. */
export function describeApi(endpoints: Endpoint[], publicUrl: string): ReturnType<OpenAPIHono['getOpenAPI31Document']> {
  const api = new OpenAPIHono()
  const registry = api.openAPIRegistry
  const bearer = (name: string, description: string) =>
    registry.registerComponent('securitySchemes', name, { type: 'http', scheme: 'bearer', description })
  bearer('apiToken', 'An API token, from your account’s page.')
  bearer('raterLink', 'The last part of a rating link.')
  for (const endpoint of endpoints) registry.registerPath(operation(registry, endpoint))
  return api.getOpenAPI31Document({
    openapi: '3.1.0',
    info: { title: 'ParaPanel', version: manifest.version, description: manifest.description },
    servers: [{ url: `${publicUrl}/api/v1` }],
  })
}
