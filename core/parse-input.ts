import type { z } from 'zod'
import { ParaPanelError } from './error'

/** Validates a user's input, and names every field that is wrong. */
export function parseInput<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const result = schema.safeParse(input)
  if (result.success) return result.data
  const fields = result.error.issues.map(({ path, message }) => ({ path: path.join('.'), message }))
  const summary = fields.slice(0, 3).map(({ path, message }) => (path ? `${path}: ${message}` : message))
  throw new ParaPanelError('invalid', summary.join('; '), fields)
}
