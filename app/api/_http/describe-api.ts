import { OpenAPIHono, type RouteConfig } from '@hono/zod-openapi'
import { z } from 'zod'
import manifest from '@/package.json'
import type { Endpoint } from './endpoint'
import { errorSchema } from './error-response'
import { inputSchema, takesJsonBody, type JsonSchema } from './input-schema'

const json = <Schema>(schema: Schema) => ({ 'application/json': { schema } })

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
      ...(schema.type === 'object' ? { content: json(schema as object) } : { schema: schema as object }),
    }))
}

function request(endpoint: Endpoint): RouteConfig['request'] {
  if (endpoint.upload) {
    const content = { 'application/octet-stream': { schema: {} } }
    return { body: { description: 'The file itself, not a form.', required: true, content } }
  }
  const fields = Object.entries(endpoint.input.shape).filter(([name]) => inBody(endpoint, name))
  if (fields.length === 0) return undefined
  const required = inputSchema(endpoint).required?.some((name) => inBody(endpoint, name)) ?? false
  return { body: { required, content: json(z.object(Object.fromEntries(fields))) } }
}

function success({ reply }: Endpoint): RouteConfig['responses'][string] {
  if (!('download' in reply)) return { description: 'The reply.', content: json(reply) }
  const types = reply.download.map((type) => [type.split(';')[0], {}])
  return { description: 'A file to save.', content: Object.fromEntries(types) }
}

function operation(endpoint: Endpoint): RouteConfig {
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
    request: request(endpoint),
    responses: { 200: success(endpoint), default: { description: 'What went wrong.', content: json(errorSchema) } },
  }
}

/** The OpenAPI document. A schema with an `id` in its `.meta()` becomes a named component. */
export function describeApi(endpoints: Endpoint[], publicUrl: string): ReturnType<OpenAPIHono['getOpenAPI31Document']> {
  const api = new OpenAPIHono()
  const bearer = (name: string, description: string) =>
    api.openAPIRegistry.registerComponent('securitySchemes', name, { type: 'http', scheme: 'bearer', description })
  bearer('apiToken', 'An API token, from your account’s page.')
  bearer('raterLink', 'The last part of a rating link.')
  for (const endpoint of endpoints) api.openAPIRegistry.registerPath(operation(endpoint))
  return api.getOpenAPI31Document({
    openapi: '3.1.0',
    info: { title: 'ParaPanel', version: manifest.version, description: manifest.description },
    servers: [{ url: `${publicUrl}/api/v1` }],
  })
}
