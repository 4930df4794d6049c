import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { parseInput } from '@/core/parse-input'
import { pairRoles } from '../formats/read-pairs'
import { openTable, type ReadOptions } from '../formats/read-table'
import { textRoles } from '../formats/read-texts'
import type { Roles } from '../formats/roles'
import { type Upload, withSpooled } from '../formats/spool'
import type { Actor } from '../projects/actor'
import { requireRole } from '../projects/require-role'
import { guessLanguage } from './guess-language'
import { contentKinds, uploadFields } from './upload-fields'

export const previewFileInput = z.object(uploadFields)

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

const ROWS = 6
const CELL_CHARACTERS = 400

/** Reads the start of a file as an import would, and stores nothing. */
export async function previewFile(
  actor: Actor,
  input: z.input<typeof previewFileInput>,
  stream: Upload['stream'],
): Promise<FilePreview> {
  const { projectId, file, kind: chosen, ...options } = parseInput(previewFileInput, input)
  await requireRole(actor, projectId, 'researcher')
  return withSpooled({ name: file, stream }, async (open) => {
    const kind = chosen ?? (await guessKind(open, options))
    const warnings: string[] = []
    const table = await openTable(open(), (kind === 'pairs' ? pairRoles : textRoles) as Roles, {
      ...options,
      ...(kind === 'lines' && { asLines: true, columns: {} }),
      anyColumns: true,
      onWarning: (warning) => warnings.push(warning),
      onBroken: ({ file, line, cause }) => warnings.length < ROWS && warnings.push(`${file}, line ${line}: ${cause}`),
    })
    const { format, headers, mapping, problem } = table
    const rows: FilePreview['rows'] = []
    for await (const row of table.rows) {
      const cellOf = (header: string, at: number) =>
        row.cells[row.headers[at] === header ? at : row.headers.indexOf(header)]
      const cells = headers.map((header, at) => (cellOf(header, at) ?? '').slice(0, CELL_CHARACTERS).toWellFormed())
      if (rows.push({ line: row.line, cells }) === ROWS) break
    }
    const lang = guessLanguage(rows.flatMap(({ cells }) => cells).join(' '))
    return { kind, format, headers, mapping, rows, mapped: !problem, lang, warnings }
  })
}

/** Pairs if the columns say so, texts if they say that, and otherwise pairs for a table that has room for them. */
export async function guessKind(open: () => Upload, options: ReadOptions): Promise<'pairs' | 'texts'> {
  const chosenRoles = Object.keys(options.columns ?? {})
  if (chosenRoles.length > 0) return chosenRoles.some((role) => role in pairRoles) ? 'pairs' : 'texts'
  const look = async (roles: Roles) => {
    const table = await openTable(open(), roles, options)
    await table.close()
    return table
  }
  const asPairs = await look(pairRoles).catch((error) =>
    error instanceof ParaPanelError ? undefined : Promise.reject(error),
  )
  if (asPairs?.mapping.output) return 'pairs'
  const asTexts = await look(textRoles)
  return asTexts.problem && asTexts.headers.length > 1 ? 'pairs' : 'texts'
}
