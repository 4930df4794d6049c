import { z } from 'zod'
import { parseInput } from '@/core/parse-input'
import { sheetMeanings } from '../formats/sheet'
import { type Upload, withSpooled } from '../formats/spool'
import type { Actor } from '../projects/actor'
import { requireRole } from '../projects/require-role'
import { guessLanguage } from './guess-language'
import { columnUses, guessKind, openUpload, otherColumns } from './open-upload'
import { contentKinds, uploadFields } from './upload-fields'

export const previewFileInput = z.object(uploadFields)

/** What a preview of ratings has too. */
export const filePreviewSchema = z
  .object({
    kind: z.enum(contentKinds),
    format: z.string(),
    headers: z.array(z.string()),
    mapping: z.record(z.string(), z.string().optional()).describe('The header that each role was found under.'),
    rows: z
      .array(z.object({ line: z.int(), cells: z.array(z.string()) }))
      .describe('The first rows, with long cells cut.'),
    mapped: z.boolean().describe('Whether the roles that are required all have a column.'),
    lang: z.string().optional(),
    warnings: z.array(z.string()),
  })
  .meta({ id: 'FilePreview' })
export type FilePreview = z.output<typeof filePreviewSchema>

export const dataPreviewSchema = filePreviewSchema
  .extend({
    others: z
      .array(
        z.object({
          at: z.int().describe('Its place among the headers, from 0.'),
          name: z.string(),
          use: z.enum(columnUses),
          numbers: z.enum(['whole', 'decimal']).optional().describe('Only if it holds numbers that could be scores.'),
          ofRows: z.boolean().optional().describe('It differs between rows of one output, and so cannot be kept.'),
        }),
      )
      .describe('What becomes of the columns that have no role.'),
    asWritten: z
      .array(z.string())
      .describe('The headers as the file has them, before a column per system is taken apart.'),
    sheetNames: z.array(z.string()),
    sheets: z.enum(sheetMeanings).optional().describe('What the sheets were taken for.'),
    found: z
      .object({ rows: z.int(), all: z.boolean(), sources: z.int(), systems: z.array(z.string()) })
      .describe('What the first rows hold. With `all`, there are no others. At most 100 systems are named.'),
    problem: z.string().optional().describe('Why the columns do not fit, if so.'),
  })
  .meta({ id: 'DataPreview' })
export type DataPreview = z.output<typeof dataPreviewSchema>

const ROWS = 6
const COUNTED_ROWS = 5000
const COUNTED_CHARACTERS = 4_000_000
const CELL_CHARACTERS = 400

/** Reads the start of a file as an import would, and stores nothing. */
export async function previewFile(
  actor: Actor,
  input: z.input<typeof previewFileInput>,
  stream: Upload['stream'],
): Promise<DataPreview> {
  const { projectId, file, kind: chosen, ...options } = parseInput(previewFileInput, input)
  await requireRole(actor, projectId, 'researcher')
  return withSpooled({ name: file, stream }, async (open) => {
    const kind = chosen ?? (await guessKind(open, options))
    const warnings: string[] = []
    const rows: FilePreview['rows'] = []
    const table = await openUpload(open(), kind, {
      ...options,
      anyColumns: true,
      onWarning: (warning, remedy) =>
        warnings.length < 2 * ROWS && warnings.push(remedy ? `${warning} ${remedy.form}` : warning),
      onBroken: ({ file, line, cause }) =>
        rows.length < ROWS && warnings.length < ROWS && warnings.push(`${file}, line ${line}: ${cause}`),
    })
    const { format, headers, asWritten, mapping, sheetNames = [], sheets } = table
    const [sources, systems] = [new Set<string | undefined>(), new Set<string>()]
    let [count, length, all] = [0, 0, true]
    for await (const row of table.rows) {
      all = count < COUNTED_ROWS && length < COUNTED_CHARACTERS
      if (!all) break
      count++
      length += row.cells.reduce((sum: number, cell) => sum + (cell?.length ?? 0), 0)
      sources.add(row.values.item ?? row.values.source)
      if (row.values.system && systems.size < 100) systems.add(row.values.system.slice(0, 200).toWellFormed())
      if (rows.length === ROWS) continue
      const cellOf = (header: string, at: number) =>
        row.cells[row.headers[at] === header ? at : row.headers.indexOf(header)]
      const cells = headers.map((header, at) => (cellOf(header, at) ?? '').slice(0, CELL_CHARACTERS).toWellFormed())
      rows.push({ line: row.line, cells })
    }
    sources.delete(undefined)
    const others = otherColumns(table, kind, options)
    const hasKey = (kind !== 'scores' && kind !== 'references') || Boolean(mapping.item ?? mapping.source)
    return {
      ...{ kind, format, headers, asWritten, mapping, others, sheetNames, sheets, rows, warnings },
      found: { rows: count, all, sources: sources.size, systems: [...systems] },
      mapped: !table.problem && hasKey,
      problem: table.problem?.message,
      lang: guessLanguage(rows.flatMap(({ cells }) => cells).join(' ')),
    }
  })
}
