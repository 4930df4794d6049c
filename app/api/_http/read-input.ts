import { ParaPanelError } from '@/core/error'
import { inMegabytes, limits } from '@/lib/formats/limits'
import type { Endpoint } from './endpoint'
import { inputSchema, takesJsonBody, type JsonSchema } from './input-schema'

const MAX_JSON_BYTES = 4 * 1024 * 1024
/** The largest design holds about 40,000. */
const MAX_JSON_VALUES = 50_000

function parseJson(text: string, what: string): unknown {
  let values = 0
  try {
    return JSON.parse(text, (key, value: unknown) => {
      if (++values > MAX_JSON_VALUES) {
        throw new ParaPanelError(
          'too-large',
          `${what} may hold at most ${MAX_JSON_VALUES.toLocaleString('en')} values.`,
        )
      }
      if (key.includes('\0') || (typeof value === 'string' && value.includes('\0'))) {
        throw new ParaPanelError('invalid', `${what} holds a NUL character, which cannot be stored.`)
      }
      return value
    })
  } catch (error) {
    throw error instanceof ParaPanelError ? error : new ParaPanelError('invalid', `${what} is not valid JSON.`)
  }
}

export const bytesOf = (request: Request): AsyncIterable<Uint8Array> =>
  (request.body ?? []) as AsyncIterable<Uint8Array>

/** The whole body of a request that is no upload. */
export async function boundedBody(request: Request): Promise<string> {
  const chunks: Uint8Array[] = []
  let size = 0
  for await (const chunk of bytesOf(request)) {
    size += chunk.length
    if (size > MAX_JSON_BYTES)
      throw new ParaPanelError('too-large', 'A request may hold at most 4 MB, unless it is an upload.')
    chunks.push(chunk)
  }
  return Buffer.concat(chunks).toString()
}

async function readBody(request: Request): Promise<object> {
  const text = await boundedBody(request)
  const body = text === '' ? {} : parseJson(text, 'The request body')
  if (typeof body !== 'object' || body === null || Array.isArray(body)) {
    throw new ParaPanelError('invalid', 'The request body must be a JSON object.')
  }
  return body
}

/** A query holds only strings. Whatever does not convert is left as it is, for validation to name. */
function convert(name: string, values: string[], schema: JsonSchema | undefined): unknown {
  const [value] = values
  switch (schema?.type) {
    case 'array':
      return values.map((each) => convert(name, [each], schema.items as JsonSchema | undefined))
    case 'integer':
    case 'number':
      return value.trim() === '' || Number.isNaN(Number(value)) ? value : Number(value)
    case 'boolean':
      return value === 'true' || (value === 'false' ? false : value)
    case 'object':
      return parseJson(value, `The parameter ${name}`)
    default:
      return value
  }
}

function readStrings(endpoint: Endpoint, strings: URLSearchParams): Record<string, unknown> {
  const properties = (inputSchema(endpoint).properties ?? {}) as Record<string, JsonSchema>
  const names = [...new Set(strings.keys())]
  if ([...strings.values()].some((value) => value.includes('\0'))) {
    throw new ParaPanelError('invalid', 'The address holds a NUL character.')
  }
  return Object.fromEntries(names.map((name) => [name, convert(name, strings.getAll(name), properties[name])]))
}

/** Joins the query, the JSON body and the path's fields, of which the later win. */
export async function readInput(endpoint: Endpoint, request: Request, pathFields: URLSearchParams): Promise<object> {
  if (endpoint.upload && Number(request.headers.get('content-length')) > limits.uploadBytes) {
    throw new ParaPanelError(
      'too-large',
      `An upload may have ${inMegabytes(limits.uploadBytes)} at most. Gzip or split it.`,
    )
  }
  return {
    ...readStrings(endpoint, new URL(request.url).searchParams),
    ...(takesJsonBody(endpoint) ? await readBody(request) : {}),
    ...readStrings(endpoint, pathFields),
  }
}
