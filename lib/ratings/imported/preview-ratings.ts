import { setImmediate } from 'node:timers/promises'
import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { idField } from '@/core/fields'
import { parseInput } from '@/core/parse-input'
import { guessLanguage } from '../../corpora/guess-language'
import { filePreviewSchema } from '../../corpora/preview-file'
import { quoted } from '../../formats/place'
import { sheetMeanings } from '../../formats/sheet'
import { withSpooled, type Upload } from '../../formats/spool'
import type { Actor } from '../../projects/actor'
import { requireRole } from '../../projects/require-role'
import { listOf } from '../../stats/format'
import { findManifest } from '../bundle/read-bundle'
import type { Evaluation } from '../evaluation'
import { describeRatings } from '../files/describe-ratings'
import { fileKinds } from '../files/kinds/list'
import { likelyScores } from '../files/layouts/likely-scores'
import { columnNames } from '../files/rating-rows'
import { RatingReader, type OpenRatings } from '../files/read-ratings'
import { parseTypedOptions } from '../files/typed-options'
import { withoutPersonalColumns } from './personal-columns'
import { previewCriteria } from './preview-criteria'
import { readingOptions } from './reading-options'

export const previewRatingsInput = readingOptions.extend({ projectId: idField })

const names = z.array(z.string())

const proposalSchema = z.object({
  reading: z.string().describe('In words, such as "a column for each system".'),
  options: z.object({
    criteria: names.optional(),
    raters: names.optional(),
    systems: names.optional(),
    rows: z.enum(['ratings', 'raters']).optional(),
    pattern: z.string().optional(),
    noHeader: z.boolean().optional(),
    columns: z.record(z.string(), z.string()).optional(),
    kind: names.optional(),
  }),
})

export const ratingsPreviewSchema = filePreviewSchema
  .pick({
    kind: true,
    format: true,
    headers: true,
    mapping: true,
    rows: true,
    mapped: true,
    lang: true,
    warnings: true,
  })
  .extend({
    scoreColumns: names.describe('The headers of the columns that scores would be read from.'),
    problem: z.string().optional().describe('Why the file cannot be imported with these choices.'),
    bundle: z.literal(true).optional().describe('A bundle needs no choices, and has no preview.'),
    reading: names.describe('Which column is what, and what the first rows hold, in plain words.'),
    proposals: z.array(proposalSchema).describe('Choices that would solve the problem. One alone is likely right.'),
    columns: z
      .array(z.object({ header: z.string(), answers: z.boolean(), numbers: z.boolean(), extra: z.boolean() }))
      .describe('The file’s own columns: whether answers are read from each, could be, or it is kept as an extra.'),
    criteria: z
      .array(z.object({ name: z.string(), kind: z.enum(fileKinds), words: names }))
      .describe('Those of the first rows, with the answers that are words, if they are few.'),
    sheetNames: names.optional(),
    sheets: z.enum(sheetMeanings).optional().describe('What the sheets of a workbook were taken for.'),
  })
export type RatingsPreview = z.output<typeof ratingsPreviewSchema>

const ROWS = 6
const CELL_CHARACTERS = 400
/** How much is read on trial. It is little, since raters share this process. */
const TRIAL = { ratings: 5000, rows: 5000, characters: 3_000_000 }

const BUNDLE: RatingsPreview = {
  ...{ kind: 'pairs', format: 'a bundle', bundle: true, mapped: true, mapping: {}, headers: [], rows: [] },
  ...{ scoreColumns: [], warnings: [], reading: [], proposals: [], columns: [], criteria: [] },
}

/** Reads the start of a file of ratings as an import would, and stores nothing. */
export async function previewRatings(
  actor: Actor,
  input: z.input<typeof previewRatingsInput>,
  stream: Upload['stream'],
): Promise<RatingsPreview> {
  const { projectId, file, ...typed } = parseInput(previewRatingsInput, input)
  await requireRole(actor, projectId, 'researcher')
  return withSpooled({ name: file, stream }, async (open): Promise<RatingsPreview> => {
    if (await findManifest(open())) return BUNDLE
    const options = parseTypedOptions(typed)
    const reader = new RatingReader(options)
    const opened = await reader.open(open(), { anyColumns: true })
    const { table, plan, account } = opened
    const { format, headers, mapping, sheetNames, sheets, asWritten } = table
    const { rows, problem, evaluation, complete } = await readOnTrial(reader, opened)

    const criteria = table.problem ? [] : previewCriteria(opened, options, evaluation)
    const inWords = criteria.filter(({ undecided }) => undecided).map(({ name }) => name)
    const asCategories = {
      reading: `answers in words, which make ${listOf(inWords.map(quoted))} a choice between categories`,
      options: { kind: inWords.map((name) => `${name}=category`) },
    }
    const numbers = likelyScores(table, [], options)
    const extra = columnNames(evaluation?.units ?? [])
    const found = evaluation ? describeRatings(evaluation) : []
    return {
      kind: 'pairs',
      ...{ format, headers, mapping, rows, problem, sheetNames, sheets },
      mapped: !table.problem,
      scoreColumns: plan.answers.flatMap(({ at }) => headers[at] ?? []),
      lang: guessLanguage(rows.flatMap(({ cells }) => cells).join(' ')),
      warnings: evaluation?.about.notes ?? reader.warnings,
      reading: table.problem
        ? []
        : [account, ...found.map((text) => (complete ? text : text.replace(/^Found/, 'The first rows hold')))],
      proposals: !problem ? [] : (plan.proposals ?? (inWords.length > 0 ? [asCategories] : [])),
      columns: asWritten.map((header, at) => ({
        header,
        answers: headers[at] === '' || plan.answers.some((answer) => answer.at === at),
        numbers: headers[at] === '' || numbers.includes(at),
        extra: extra.includes(header),
      })),
      criteria: criteria.map(({ undecided, ...criterion }) => criterion),
    }
  })
}

/** The rows to show, and the ratings of the first few thousand, or the first fault among them. */
async function readOnTrial(reader: RatingReader, { table }: OpenRatings) {
  const rows: RatingsPreview['rows'] = []
  let problem = table.problem?.message
  let evaluation: Evaluation | undefined
  let [complete, count, characters] = [true, 0, 0]
  const attempt = async (work: () => unknown) => {
    try {
      await work()
    } catch (error) {
      if (!(error instanceof ParaPanelError)) throw error
      problem ??= error.message
    }
  }
  await attempt(async () => {
    for await (const row of table.rows) {
      const cellOf = (_: string, at: number) => (row.cells[at] ?? '').slice(0, CELL_CHARACTERS).toWellFormed()
      if (rows.length < ROWS) rows.push({ line: row.line, cells: table.headers.map(cellOf) })
      if (!problem) await attempt(() => reader.addRow(row))
      for (const cell of row.cells) characters += cell?.length ?? 0
      complete = ++count < TRIAL.rows && reader.size < TRIAL.ratings && characters < TRIAL.characters
      if (!complete || (problem && rows.length === ROWS)) break
      if (count % 100 === 0) await setImmediate()
    }
  })
  if (!problem)
    await attempt(() => (evaluation = withoutPersonalColumns(reader.finish(table.file, undefined, complete))))
  return { rows, problem, evaluation, complete }
}
