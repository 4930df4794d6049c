import * as z from 'zod'
import { atMostEntries } from './find-oversized'

// Rating pages load schemas too. Their content security policy forbids the `eval` with which zod would speed up.
if (typeof window !== 'undefined') z.config({ jitless: true })

/** Text that Postgres can store: no NUL, and no half of a surrogate pair. */
export const storableText = (max: number): z.ZodString =>
  z
    .string()
    .trim()
    .max(max, `Use at most ${max.toLocaleString('en')} characters.`)
    .refine((text) => !text.includes('\0') && text.isWellFormed(), 'This holds a character that cannot be stored.')

export const requiredText = (max: number): z.ZodString => storableText(max).min(1, 'Fill this in.')

export const wholeNumber = (min: number, max: number): z.ZodInt =>
  z
    .int('Enter a whole number.')
    .min(min, `Use ${min} or more.`)
    .max(max, `Use ${max.toLocaleString('en')} or less.`)

/** An id or a token that ParaPanel made. */
export const idField = z.string().max(200)

/** A name by which something is looked up, such as a system, an item or a metric. */
export const nameField = z.string().max(1000)

/** Values by name. zod has no `.max()` for a record. */
export const recordOf = <Value extends z.ZodType>(value: Value, max: number): z.ZodRecord<z.ZodString, Value> =>
  z
    .record(nameField, value)
    .refine((record) => Object.keys(record).length <= max, atMostEntries(max))
    .meta({ maxProperties: max })

export const emailField = z.string().trim().toLowerCase().max(254).pipe(z.email('Enter an email address.'))

export const passwordField = z.string().min(10, 'Use at least 10 characters.').max(1000)

/** Paging for a list. Query strings are coerced. */
export const pageFields = {
  offset: z.coerce.number().int().min(0).max(1e9).default(0),
  limit: z.coerce.number().int().min(1).max(1000).default(50),
}

/** One page of a list, as a reply. */
export const pageOf = <Row extends z.ZodType>(row: Row) =>
  z.object({
    items: z.array(row),
    total: z.int().describe('The length of the whole list.'),
    offset: z.int(),
    limit: z.int(),
  })

export interface Page<Row> {
  items: Row[]
  total: number
  offset: number
  limit: number
}
