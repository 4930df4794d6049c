import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { idField, requiredText } from '@/core/fields'
import { parseInput } from '@/core/parse-input'
import { abandoned } from '../db/abandoned'
import type { Tx } from '../db/client'
import { limits } from '../formats/limits'
import { MOST_OWN_SCORES } from '../formats/own-scores'
import type { ReadOptions } from '../formats/read-table'
import { type Upload, withSpooled } from '../formats/spool'
import { settleAdditions } from '../operations/additions'
import { lockTexts } from '../operations/lock-texts'
import { runOperation } from '../operations/operation'
import type { Actor } from '../projects/actor'
import { recordAudit } from '../projects/record-audit'
import { requireRole } from '../projects/require-role'
import { datasetNameOfFile } from './dataset-name'
import { hideNewSources, reveal } from './destination'
import { type DatasetRef, findDataset, langField } from './find-dataset'
import { type Imported, keepOutcome } from './import-outcome'
import { guessKind } from './open-upload'
import { planImport } from './plan-import'
import { countSources } from './shown'
import { type ContentKind, headersField, uploadFields } from './upload-fields'

export const importFileInput = z.object({
  ...uploadFields,
  datasetId: idField.optional().describe('The data set to add to.'),
  name: requiredText(200)
    .optional()
    .describe('Without `datasetId`: the data set to add to or create. By default it is named after the file.'),
  lang: langField.optional().describe('The language of a new data set, `en` by default.'),
  system: requiredText(limits.nameCharacters).optional().describe('The system, for a file without that column.'),
  skipBroken: z
    .boolean()
    .default(false)
    .describe('Leave out and report records that cannot be read, instead of refusing the file.'),
  lowerIsBetter: headersField(MOST_OWN_SCORES).describe('Those of your own scores that are better when lower.'),
  replace: z
    .boolean()
    .default(false)
    .describe('Overwrite the references, own scores and cells of extra columns that differ from the file’s.'),
  keepOutcome: z
    .boolean()
    .default(false)
    .describe('Show the outcome when you next open the project’s data in the browser, in case the reply is lost.'),
})
type Request = z.output<typeof importFileInput>

type Afterwards = (tx: Tx, dataset: DatasetRef, imported: Imported) => Promise<unknown>

const MAX_WARNINGS = 50

/** Imports a whole file or none of it. `afterwards` runs in the transaction that completes it. */
export async function importFile(
  actor: Actor,
  input: z.input<typeof importFileInput>,
  stream: Upload['stream'],
  afterwards?: Afterwards,
): Promise<Imported> {
  const request = parseInput(importFileInput, input)
  const { projectId, file } = request
  await requireRole(actor, projectId, 'researcher')
  return withSpooled({ name: file, stream }, (open) => {
    const work = () => importSpooled(actor, request, open, afterwards)
    return request.keepOutcome ? keepOutcome({ projectId, userId: actor.id, file }, work) : work()
  })
}

async function importSpooled(
  actor: Actor,
  request: Request,
  open: () => Upload,
  afterwards?: Afterwards,
): Promise<Imported> {
  const { projectId, file, skipBroken, lowerIsBetter, replace } = request
  const [account, warnings]: string[][] = [[], []]
  let broken = 0
  const onWarning: ReadOptions['onWarning'] = (warning, remedy) =>
    void (warnings.length < MAX_WARNINGS && warnings.push(remedy ? `${warning} ${remedy.form}` : warning))
  const onBroken: ReadOptions['onBroken'] = (record) => {
    broken++
    onWarning(`${record.file}, line ${record.line}: ${record.cause}`)
  }
  const onRead = (sentences: string) => void account.push(sentences)
  const { columns, scores, omit, noHeader, systems, sheet, sheets, encoding, textPer, system } = request
  const reading = { columns, scores, omit, noHeader, systems, sheet, sheets, encoding, textPer, system }
  const job = { open, reading, lowerIsBetter, replace, onWarning, onRead, onBroken: skipBroken ? onBroken : undefined }

  const spec = {
    kind: 'corpora',
    targetId: projectId,
    projectId,
    userId: actor.id,
    label: `Importing ${file}`,
  } as const
  return runOperation(spec, async (operation) => {
    const { step } = operation
    const kind = request.kind ?? (await guessKind(open, reading))
    const store = await planImport[kind](job)
    const dataset = await step((tx) => hiddenTarget(tx, request, kind))
    const earlier = await countSources(dataset.id)
    const { extras, found, ...added } = await store({ dataset, step, hides: true }, operation)
    extras.warn()
    account.push(...extras.describe())
    if (!request.kind && kind === 'texts' && added.sources > 0 && found === earlier) {
      onWarning(
        `${file} was added as new sources, though it has one text for each source that was there. ` +
          'If it holds a system’s outputs, remove the new sources and upload it with `kind=lines`.',
      )
    }
    const { id, name } = dataset
    const imported = {
      id,
      name,
      ...added,
      references: extras.referenced.size,
      ...extras.added,
      broken,
      account,
      warnings,
    }
    const isPending = await step(async (tx) => {
      await reveal(tx, id)
      const pending = await extras.accept(tx)
      if (!pending) await afterwards?.(tx, dataset, imported)
      await recordAudit(tx, actor, {
        projectId,
        action: 'data.imported',
        detail: `${file} into ${name}: ${amounts(imported)}`,
      })
      return pending
    })
    if (isPending) {
      await settleAdditions(step, projectId)
      await step(async (tx) => afterwards?.(tx, dataset, imported))
    }
    return imported
  })
}

const amounts = ({ sources, outputs, references, scores }: Imported): string =>
  [
    `${sources} sources, ${outputs} outputs`,
    references && `references of ${references} sources`,
    scores && `${scores} own scores`,
  ]
    .filter(Boolean)
    .join(', ')

const additions: Partial<Record<ContentKind, string>> = {
  lines: 'Line-aligned outputs belong to a data set’s sources. Upload the sources first.',
  references: 'References belong to a data set’s sources. Choose the data set.',
  'reference-lines': 'References belong to a data set’s sources. Choose the data set.',
  scores: 'Scores belong to a data set’s outputs. Choose the data set.',
}

/** The data set to add to, set to hide what it gets. A new one is hidden as a whole. */
async function hiddenTarget(tx: Tx, request: Request, kind: ContentKind): Promise<DatasetRef> {
  const { projectId, datasetId, lang, name = datasetNameOfFile(request.file) } = request
  await lockTexts(tx, projectId)
  const known = datasetId
    ? await findDataset({ projectId, datasetId }, tx)
    : await tx.dataset.findFirst({ where: { projectId, name, trial: false, NOT: abandoned } })
  if (known && lang && known.lang !== lang) {
    throw new ParaPanelError(
      'conflict',
      `The data set "${known.name}" is in ${known.lang}, not ${lang}. Choose another name.`,
    )
  }
  if (!known && additions[kind]) throw new ParaPanelError('invalid', additions[kind])
  if (!known) return tx.dataset.create({ data: { projectId, name, lang: lang ?? 'en', hiddenFrom: 0 } })
  await hideNewSources(tx, known.id)
  return known
}
