import { z } from 'zod'

/** Turns `--option` texts into the numbers and booleans that a flat schema expects, and leaves validation to it. */
export function typedOptions(schema: z.ZodType, texts: Record<string, string> = {}): Record<string, unknown> {
  const { properties = {} } = z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' })
  const convert = (key: string, text: string) => {
    const field = properties[key]
    const types = typeof field === 'object' ? [field, ...(field.anyOf ?? [])].map(({ type }) => type) : []
    if ((types.includes('number') || types.includes('integer')) && text.trim() !== '') return Number(text)
    if (types.includes('boolean') && /^(true|yes|false|no)$/.test(text)) return text === 'true' || text === 'yes'
    return text
  }
  return Object.fromEntries(Object.entries(texts).map(([key, text]) => [key, convert(key, text)]))
}
