import { z } from 'zod'
import { ParaPanelError, type ErrorCode } from '@/core/error'
import { log } from '@/lib/log'

const statuses: Record<ErrorCode, number> = {
  invalid: 400,
  unauthenticated: 401,
  forbidden: 403,
  'not-found': 404,
  conflict: 409,
  'too-large': 413,
  'rate-limited': 429,
  unavailable: 503,
}

export const errorSchema = z
  .object({
    error: z.object({
      code: z.enum([...Object.keys(statuses), 'internal']),
      message: z.string(),
      fields: z
        .array(z.object({ path: z.string(), message: z.string() }))
        .describe('The inputs at fault, if any. A path is dotted, as in `criteria.0.name`.'),
    }),
  })
  .meta({ id: 'Error' })

/** A message can quote what the user sent, at any length. Its end says what to do, so the middle goes. */
const shortened = (message: string) =>
  message.length > 2000 ? `${message.slice(0, 1500)} … ${message.slice(-497)}`.toWellFormed() : message

/** The API's one error shape. `route` is a pattern, never an address, because addresses can hold tokens. */
export function errorResponse(error: unknown, route: string): Response {
  if (error instanceof ParaPanelError) {
    const { code } = error
    const message = shortened(error.message)
    const fields = error.fields.map((field) => ({ ...field, message: shortened(field.message) }))
    return Response.json({ error: { code, message, fields } }, { status: statuses[code] })
  }
  log.error({ err: error, route }, 'request failed')
  const message = 'Something went wrong on the server. Its log has the cause.'
  return Response.json({ error: { code: 'internal', message, fields: [] } }, { status: 500 })
}
