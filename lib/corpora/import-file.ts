import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { idField, requiredText } from '@/core/fields'
import { parseInput } from '@/core/parse-input'
import { abandoned } from '../db/abandoned'
import type { Tx } from '../db/client'
import { limits } from '../formats/limits'
import { readOutputLines, systemOfFile } from '../formats/read-aligned'
import { readPairs } from '../formats/read-pairs'
import type { ReadOptions } from '../formats/read-table'
import { readTexts } from '../formats/read-texts'
import { type Upload, withSpooled } from '../formats/spool'
import { lockTexts } from '../operations/lock-texts'
import { runOperation } from '../operations/operation'
import type { Actor } from '../projects/actor'
import { recordAudit } from '../projects/record-audit'
import { requireRole } from '../projects/require-role'
import { addPairs } from './add-pairs'
import { addedSchema, addTexts, type Added } from './add-texts'
import { datasetNameOfFile } from './dataset-name'
import { hideNewSources, reveal } from './destination'
import { type DatasetRef, findDataset, langField } from './find-dataset'
import { guessKind } from './preview-file'
import { readSources } from './read-sources'
import { countSources } from './shown'
import { uploadFields } from './upload-fields'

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
})

export const importedSchema = addedSchema
  .extend({
    id: z.string().describe('The data set.'),
    name: z.string(),
    broken: z.int().describe('Records left out under `skipBroken`. The first of them are among the warnings.'),
    warnings: z.array(z.string()),
  })
  .meta({ id: 'Imported' })
export type Imported = z.output<typeof importedSchema>

const MAX_WARNINGS = 50

/** Imports a whole file or none of it. `afterwards` runs in the transaction that reveals it. */
export async function importFile(
  actor: Actor,
  input: z.input<typeof importFileInput>,
  stream: Upload['stream'],
  afterwards?: (tx: Tx, dataset: DatasetRef, added: Added) => Promise<unknown>,
): Promise<Imported> {
  const request = parseInput(importFileInput, input)
  const { projectId, file, columns, encoding, textPer, system, skipBroken } = request
  await requireRole(actor, projectId, 'researcher')

  return withSpooled({ name: file, stream }, async (open) => {
    const kind = request.kind ?? (await guessKind(open, { columns, encoding, textPer }))
    const quiet = { columns, encoding, textPer, system, onBroken: skipBroken ? () => {} : undefined }

    const warnings: string[] = []
    let broken = 0
    const onWarning = (warning: string) => void (warnings.length < MAX_WARNINGS && warnings.push(warning))
    const onBroken: ReadOptions['onBroken'] = (record) => {
      broken++
      onWarning(`${record.file}, line ${record.line}: ${record.cause}`)
    }
    const options = { ...quiet, onWarning, onBroken: skipBroken ? onBroken : undefined }

    const spec = {
      kind: 'corpora',
      targetId: projectId,
      projectId,
      userId: actor.id,
      label: `Importing ${file}`,
    } as const
    return runOperation(spec, async ({ step, expect, advance }) => {
      // Reading it all first refuses a bad file before anything is stored, and tells how much there is to do.
      let total = 0
      if (kind !== 'lines')
        for await (const _record of (kind === 'pairs' ? readPairs : readTexts)(open(), quiet)) total++
      const dataset = await step((tx) => hiddenTarget(tx, request))
      const earlier = await countSources(dataset.id)
      expect(kind === 'lines' ? earlier : total)
      async function* counted<Item>(records: AsyncIterable<Item>): AsyncGenerator<Item> {
        for await (const record of records) {
          advance(1)
          yield record
        }
      }
      const destination = { dataset, step, hides: true }
      const pairs = () =>
        kind === 'pairs'
          ? readPairs(open(), options)
          : alignedPairs(dataset, open(), system ?? systemOfFile(file), options)
      const added = await (kind === 'texts'
        ? addTexts(destination, counted(readTexts(open(), options)), options)
        : addPairs(destination, counted(pairs()), onWarning))
      if (!request.kind && kind === 'texts' && added.sources > 0 && total === earlier) {
        onWarning(
          `${file} was added as new sources, though it has one text for each source that was there. ` +
            'If it holds a system’s outputs, remove the new sources and upload it with `kind=lines`.',
        )
      }
      await step(async (tx) => {
        await reveal(tx, dataset.id)
        await afterwards?.(tx, dataset, added)
        const detail = `${file} into ${dataset.name}: ${added.sources} sources, ${added.outputs} outputs`
        await recordAudit(tx, actor, { projectId, action: 'data.imported', detail })
      })
      return { id: dataset.id, name: dataset.name, ...added, broken, warnings }
    })
  })
}

/** The data set to add to, set to hide what it gets. A new one is hidden as a whole. */
async function hiddenTarget(tx: Tx, request: z.output<typeof importFileInput>): Promise<DatasetRef> {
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
  if (!known && request.kind === 'lines') {
    throw new ParaPanelError(
      'invalid',
      'Line-aligned outputs belong to a data set’s sources. Upload the sources first.',
    )
  }
  if (!known) return tx.dataset.create({ data: { projectId, name, lang: lang ?? 'en', hiddenFrom: 0 } })
  await hideNewSources(tx, known.id)
  return known
}

async function* alignedPairs(dataset: DatasetRef, upload: Upload, system: string, options: ReadOptions) {
  const count = await countSources(dataset.id)
  const outputs = await readOutputLines(
    upload,
    { name: `The data set "${dataset.name}"`, count, unit: 'source' },
    options,
  )
  let line = 0
  for await (const { item, text: source } of readSources(dataset.id)) {
    yield { file: upload.name, output: outputs[line], line: ++line, item, system, source }
  }
}
