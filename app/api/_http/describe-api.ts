import manifest from '@/package.json'
import type { Endpoint } from './endpoint'
import { statuses } from './error-response'
import { inputSchema, takesJsonBody, type JsonSchema } from './input-schema'

const json = (schema: object) => ({ 'application/json': { schema } })
const text = { type: 'string' }

const object = (properties: Record<string, object>) => ({
  type: 'object',
  properties,
  required: Object.keys(properties),
})

const errorSchema = object({
  error: object({
    code: { enum: [...Object.keys(statuses), 'internal'] },
    message: text,
    fields: { type: 'array', items: object({ path: text, message: text }) },
  }),
})

const security = { user: [{ apiToken: [] }], rater: [{ raterLink: [] }], public: [] }

const inPath = ({ path }: Endpoint, name: string) => path.includes(`{${name}}`)
const fixedSegments = ({ path }: Endpoint) => path.split('/').filter((part) => part && !part.startsWith('{'))

/** For example, `get-projects-by-id-studies`. */
const operationId = ({ method, path }: Endpoint) =>
  method.toLowerCase() + path.replace(/\{\w+\}/g, 'by-id').replaceAll('/', '-')

function parameter(endpoint: Endpoint, name: string, { description, ...schema }: JsonSchema, required: boolean) {
  if (inPath(endpoint, name)) return { name, in: 'path', description, required: true, schema }
  return {
    name,
    in: 'query',
    description,
    required,
    ...(schema.type === 'object' ? { content: json(schema) } : { schema }),
  }
}

function describeInput(endpoint: Endpoint) {
  const { properties = {}, required = [] } = inputSchema(endpoint)
  const fields = Object.entries(properties as Record<string, JsonSchema>)
  const inBody = (name: string) => takesJsonBody(endpoint) && !inPath(endpoint, name)
  const parameters = fields
    .filter(([name]) => !inBody(name))
    .map(([name, schema]) => parameter(endpoint, name, schema, required.includes(name)))
  if (endpoint.upload) {
    return {
      parameters,
      requestBody: {
        description: 'The file itself, not a form.',
        required: true,
        content: { 'application/octet-stream': {} },
      },
    }
  }
  const body = fields.filter(([name]) => inBody(name))
  if (body.length === 0) return { parameters }
  const schema = { type: 'object', properties: Object.fromEntries(body), required: required.filter(inBody) }
  return { parameters, requestBody: { required: schema.required.length > 0, content: json(schema) } }
}

function describeOperation(endpoint: Endpoint) {
  const [first, second] = fixedSegments(endpoint)
  return {
    operationId: operationId(endpoint),
    summary: endpoint.summary,
    tags: [(first === 'projects' && second) || first],
    security: security[endpoint.access],
    ...describeInput(endpoint),
    responses: {
      200: {
        description: 'A JSON object, or for a download the file.',
        content: { ...json({ type: 'object' }), '*/*': {} },
      },
      default: { $ref: '#/components/responses/Error' },
    },
  }
}

/** The OpenAPI document. Its inputs are the very schemas that the use cases validate with. */
export function describeApi(endpoints: Endpoint[], publicUrl: string) {
  const paths: Record<string, Record<string, ReturnType<typeof describeOperation>>> = {}
  for (const endpoint of endpoints) {
    paths[endpoint.path] = { ...paths[endpoint.path], [endpoint.method.toLowerCase()]: describeOperation(endpoint) }
  }
  return {
    openapi: '3.1.0',
    info: { title: 'ParaPanel', version: manifest.version, description: manifest.description },
    servers: [{ url: `${publicUrl}/api/v1` }],
    paths,
    components: {
      securitySchemes: {
        apiToken: { type: 'http', scheme: 'bearer', description: 'An API token, from your account’s page.' },
        raterLink: { type: 'http', scheme: 'bearer', description: 'The last part of a rating link.' },
      },
      responses: { Error: { description: 'What went wrong.', content: json(errorSchema) } },
    },
  }
}
