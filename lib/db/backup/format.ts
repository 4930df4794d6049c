import { z } from 'zod'

/*
 * A backup is gzipped JSON Lines: a header, then for each table a line that names it and one array per row, then a
 * footer. Values are Postgres's own text for them, so every number, date and JSON null comes back exactly.
 */

export const FORMAT_VERSION = 1

export const header = z.object({
  format: z.literal('parapanel-backup'),
  version: z.int(),
  createdAt: z.string(),
  migrations: z.array(z.object({ name: z.string(), checksum: z.string() })),
  /** The secret that the server made for itself. Raters' links depend on it. */
  secret: z.string().optional(),
})

export const tableStart = z.object({ table: z.string(), columns: z.array(z.string()) })

export const footer = z.object({ rows: z.int(), sequences: z.record(z.string(), z.string()) })

export type Header = z.infer<typeof header>
