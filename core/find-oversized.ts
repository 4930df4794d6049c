import * as z from 'zod'

type JsonSchema = z.core.JSONSchema.JSONSchema
type Path = (string | number)[]

const described = new WeakMap<z.ZodType, JsonSchema>()

/**
 * The first list or record with more entries than its schema states, through `.max()` or through `maxItems` and
 * `maxProperties` in `.meta()`. zod would check every entry first, and make an error for each.
 */
export function findOversized(schema: z.ZodType, input: unknown): { path: Path; message: string } | undefined {
  if (!described.has(schema)) described.set(schema, z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' }))
  const root = described.get(schema)!

  function search(part: unknown, value: unknown, path: Path): ReturnType<typeof findOversized> {
    if (typeof value !== 'object' || value === null || typeof part !== 'object' || part === null) return undefined
    const { $ref, anyOf = [], oneOf = [], ...own } = part as JsonSchema
    for (const other of [$ref && root.$defs?.[$ref.split('/').at(-1)!], ...anyOf, ...oneOf]) {
      const found = search(other, value, path)
      if (found) return found
    }
    const isList = Array.isArray(value)
    if (isList ? !own.items : !own.properties && !own.additionalProperties) return undefined
    const most = (isList ? own.maxItems : own.maxProperties) ?? Infinity
    if ((isList ? value : Object.keys(value)).length > most) return { path, message: atMostEntries(most) }
    for (const [key, entry] of isList ? value.entries() : Object.entries(value)) {
      const found = search(isList ? own.items : (own.properties?.[key] ?? own.additionalProperties), entry, [
        ...path,
        key,
      ])
      if (found) return found
    }
  }
  return search(root, input, [])
}

export const atMostEntries = (most: number | bigint): string =>
  `Give at most ${most.toLocaleString('en')} ${most === 1 ? 'entry' : 'entries'}.`
