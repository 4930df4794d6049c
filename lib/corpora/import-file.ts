import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { requiredText } from '@/core/fields'
import { parseInput } from '@/core/parse-input'
import { transaction, type Tx } from '../db/client'
import { limits } from '../formats/limits'
import { readOutputLines, systemOfFile } from '../formats/read-aligned'
import { readPairs } from '../formats/read-pairs'
import type { ReadOptions } from '../formats/read-table'
import { readTexts } from '../formats/read-texts'
import { type Upload, withSpooled } from '../formats/spool'
import type { Actor } from '../projects/actor'
import { recordAudit } from '../projects/record-audit'
import { requireRole } from '../projects/require-role'
import { addPairs } from './add-pairs'
import { type Added, addTexts } from './add-texts'
import { datasetNameOfFile } from './dataset-name'
import { type DatasetRef, findDataset, langField } from './find-dataset'
import { guessKind } from './preview-file'
import { readSources } from './read-sources'
import { lockTexts } from './store-texts'
import { uploadFields } from './upload-fields'

export const importFileInput = z.object({
  ...uploadFields,
  datasetId: z.string().optional().describe('The data set to add to.'),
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

export interface Imported extends Added {
  /** The data set. */
  id: string
  name: string
  /** Records left out under `skipBroken`. The first of them are among the warnings. */
  broken: number
  warnings: string[]
}

const MAX_WARNINGS = 50

/** Imports a whole file or none of it. `afterwards` runs in the same transaction. */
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
    // Reading it all first refuses a bad file before the transaction begins, which on the embedded database others wait for.
    if (kind !== 'lines')
      for await (const record of (kind === 'pairs' ? readPairs : readTexts)(open(), quiet)) void record

    const warnings: string[] = []
    let broken = 0
    const onWarning = (warning: string) => void (warnings.length < MAX_WARNINGS && warnings.push(warning))
    const onBroken: ReadOptions['onBroken'] = (record) => {
      broken++
      onWarning(`${record.file}, line ${record.line}: ${record.cause}`)
    }
    const options = { ...quiet, onWarning, onBroken: skipBroken ? onBroken : undefined }

    return transaction(async (tx) => {
      await lockTexts(tx, projectId)
      const dataset = await targetDataset(tx, request)
      const pairs = () =>
        kind === 'pairs'
          ? readPairs(open(), options)
          : alignedPairs(tx, dataset, open(), system ?? systemOfFile(file), options)
      const added = await (kind === 'texts'
        ? addTexts(tx, dataset, readTexts(open(), options), options)
        : addPairs(tx, dataset, pairs(), onWarning))
      await afterwards?.(tx, dataset, added)
      const detail = `${file} into ${dataset.name}: ${added.sources} sources, ${added.outputs} outputs`
      await recordAudit(tx, actor, { projectId, action: 'data.imported', detail })
      return { id: dataset.id, name: dataset.name, ...added, broken, warnings }
    })
  })
}

async function targetDataset(tx: Tx, request: z.output<typeof importFileInput>): Promise<DatasetRef> {
  const { projectId, datasetId, lang, name = datasetNameOfFile(request.file) } = request
  const known = datasetId
    ? await findDataset({ projectId, datasetId }, tx)
    : await tx.dataset.findFirst({ where: { projectId, name, trial: false } })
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
  return known ?? tx.dataset.create({ data: { projectId, name, lang: lang ?? 'en' } })
}

async function* alignedPairs(tx: Tx, dataset: DatasetRef, upload: Upload, system: string, options: ReadOptions) {
  const count = await tx.source.count({ where: { datasetId: dataset.id } })
  const outputs = await readOutputLines(
    upload,
    { name: `The data set "${dataset.name}"`, count, unit: 'source' },
    options,
  )
  let line = 0
  for await (const { item, text: source } of readSources(dataset.id, tx)) {
    yield { file: upload.name, output: outputs[line], line: ++line, item, system, source }
  }
}
