import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { idField } from '@/core/fields'
import { parseInput } from '@/core/parse-input'
import { guessLanguage } from '../../corpora/guess-language'
import { filePreviewSchema, type FilePreview } from '../../corpora/preview-file'
import { openTable } from '../../formats/read-table'
import { withSpooled, type Upload } from '../../formats/spool'
import type { Actor } from '../../projects/actor'
import { requireRole } from '../../projects/require-role'
import { findManifest } from '../bundle/read-bundle'
import { layoutColumns, ratingRoles, scoreColumns } from '../files/rating-roles'
import { readingOptions } from './reading-options'

export const previewRatingsInput = readingOptions.extend({ projectId: idField })

export const ratingsPreviewSchema = filePreviewSchema.extend({
  scoreColumns: z.array(z.string()).describe('The headers of the columns that scores would be read from.'),
  problem: z.string().optional().describe('Why the file cannot be imported with these columns.'),
  bundle: z.literal(true).optional().describe('A bundle needs no choices, and has no preview.'),
})
export type RatingsPreview = z.output<typeof ratingsPreviewSchema>

const ROWS = 6
const CELL_CHARACTERS = 400

/** Reads the start of a file of ratings as an import would, and stores nothing. */
export async function previewRatings(
  actor: Actor,
  input: z.input<typeof previewRatingsInput>,
  stream: Upload['stream'],
): Promise<RatingsPreview> {
  const { projectId, file, ...options } = parseInput(previewRatingsInput, input)
  await requireRole(actor, projectId, 'researcher')
  return withSpooled({ name: file, stream }, async (open): Promise<RatingsPreview> => {
    if (await findManifest(open())) {
      return {
        kind: 'pairs',
        format: 'a bundle',
        bundle: true,
        headers: [],
        mapping: {},
        rows: [],
        mapped: true,
        scoreColumns: [],
        warnings: [],
      }
    }
    const table = await openTable(open(), ratingRoles, {
      ...options,
      columns: layoutColumns(options),
      anyColumns: true,
    })
    const { format, headers, mapping } = table
    const rows: FilePreview['rows'] = []
    for await (const row of table.rows) {
      const cells = headers.map((header) =>
        (row.cells[row.headers.indexOf(header)] ?? '').slice(0, CELL_CHARACTERS).toWellFormed(),
      )
      if (rows.push({ line: row.line, cells }) === ROWS) break
    }
    let problem = table.problem?.message
    let found: string[] = []
    try {
      found = scoreColumns(file, headers, mapping, options).map(({ at }) => headers[at])
    } catch (error) {
      if (!(error instanceof ParaPanelError)) throw error
      problem ??= error.message
    }
    const lang = guessLanguage(rows.flatMap(({ cells }) => cells).join(' '))
    return {
      kind: 'pairs',
      format,
      headers,
      mapping,
      rows,
      mapped: !problem,
      problem,
      scoreColumns: found,
      lang,
      warnings: [],
    }
  })
}
