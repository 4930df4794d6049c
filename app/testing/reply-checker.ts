import { Ajv2020 } from 'ajv/dist/2020'
import addFormats from 'ajv-formats'

type Operation = { responses: Record<string, { content: Record<string, { schema?: object }> }> }

export interface ApiDocument {
  paths: Record<string, Record<string, Operation>>
  components: object
}

/** The served document lets objects have more fields, since later releases add some. Here none may be undeclared. */
function closed(node: unknown): unknown {
  if (Array.isArray(node)) return node.map(closed)
  if (typeof node !== 'object' || node === null) return node
  const entries = Object.entries(node).map(([key, value]) => [key, closed(value)])
  const isObject = 'type' in node && [node.type].flat().includes('object') && 'properties' in node
  return { ...(isObject && { additionalProperties: false }), ...Object.fromEntries(entries) }
}

/** Holds replies against an OpenAPI document, and remembers which operations have succeeded. */
export class ReplyChecker {
  readonly problems: string[] = []
  readonly unchecked: Set<string>
  private readonly document: ApiDocument
  private readonly ajv = addFormats(new Ajv2020({ strict: false }))

  constructor(document: ApiDocument) {
    this.document = closed(document) as ApiDocument
    this.ajv.addSchema(this.document, 'api')
    this.unchecked = new Set(
      Object.entries(document.paths).flatMap(([path, methods]) =>
        Object.keys(methods).map((method) => `${method.toUpperCase()} ${path}`),
      ),
    )
  }

  /** `address` is a path below /api/v1. */
  async check(method: string, address: string, response: Response): Promise<void> {
    const verb = method.toLowerCase()
    const [path] = Object.keys(this.document.paths)
      .filter((each) => verb in this.document.paths[each])
      .filter((each) => new RegExp(`^${each.replace(/\{\w+\}/g, '[^/]+')}$`).test(address))
      .sort((a, b) => a.split('{').length - b.split('{').length)
    const route = `${method} ${path}`
    const status = response.ok ? String(response.status) : 'default'
    const type = response.headers.get('content-type')?.split(';')[0] ?? ''
    const declared = this.document.paths[path][verb].responses[status]?.content[type]
    const body = await response.text()
    if (response.ok) this.unchecked.delete(route)
    if (!declared) this.problems.push(`${route} does not declare ${response.status} ${type}`)
    if (!declared?.schema) return
    const steps = ['paths', path, verb, 'responses', status, 'content', type, 'schema']
    const pointer = steps.map((step) => encodeURIComponent(step.replaceAll('/', '~1'))).join('/')
    const validate = this.ajv.getSchema(`api#/${pointer}`)!
    if (validate(JSON.parse(body))) return
    for (const { instancePath, message, params } of validate.errors ?? [])
      this.problems.push(`${route}: ${instancePath} ${message} ${JSON.stringify(params)}`)
  }
}
