import { counted } from '@/core/counted'
import { lookAlikes } from '../formats/look-alikes'
import { errorAt, errorIn, quoted } from '../formats/place'
import { readOutputLines, systemOfFile } from '../formats/read-aligned'
import { readPairs } from '../formats/read-pairs'
import type { ReadOptions } from '../formats/read-table'
import { readTexts } from '../formats/read-texts'
import { withoutReferenceRoles } from '../formats/references'
import { findColumns, quotedList } from '../formats/roles'
import type { Upload } from '../formats/spool'
import type { Progress } from '../operations/clean-up'
import { addOwnScores, readOwnScores } from './add-own-scores'
import { addPairs } from './add-pairs'
import { addReferences, readReferences } from './add-references'
import { type Added, addTexts } from './add-texts'
import type { Destination } from './destination'
import { type Bearer, Extras, type ExtrasOptions } from './extras'
import type { DatasetRef } from './find-dataset'
import { lookAt, openUpload, otherColumns } from './open-upload'
import { readSources } from './read-sources'
import { countSources } from './shown'
import { surveyPairs } from './survey-pairs'
import type { ContentKind, Reading } from './upload-fields'

// Each kind of file is read twice. The first reading refuses a bad file before anything is stored, and tells how much
// there is to do. Only the second one reports warnings and broken records.

export interface ImportJob {
  open(): Upload
  reading: Reading & { system?: string }
  lowerIsBetter: string[]
  replace: boolean
  onWarning(message: string): void
  /** Only if broken records are to be left out. */
  onBroken?: ReadOptions['onBroken']
  /** Hears the account of the import, a sentence or two at a time. */
  onRead(sentences: string): void
}

/** Stores the file in hidden rows. `found` is how many records it held. */
export type Store = (destination: Destination, progress: Progress) => Promise<Added & { extras: Extras; found: number }>

const quietly = ({ reading, onBroken }: ImportJob) => ({ ...reading, onBroken: onBroken && (() => {}) })
const aloud = ({ reading, onWarning, onBroken, onRead }: ImportJob) => ({ ...reading, onWarning, onBroken, onRead })
const nothing = { sources: 0, outputs: 0, repeated: 0 }

const extrasOf = ({ dataset }: Destination, { replace, lowerIsBetter, onWarning }: ImportJob, more?: ExtrasOptions) =>
  new Extras(dataset.id, { replace, lowerIsBetter, onWarning, ...more })

async function* advancing<Item>(records: AsyncIterable<Item> | Iterable<Item>, total: number, progress: Progress) {
  progress.expect(total)
  for await (const record of records) {
    progress.advance(1)
    yield record
  }
}

async function* omitting<Item extends Bearer>(records: AsyncIterable<Item>, names: string[]): AsyncGenerator<Item> {
  for await (const record of records) {
    if (record.columns) for (const name of names) delete record.columns[name]
    yield record
  }
}

async function count(records: AsyncIterable<unknown>): Promise<number> {
  let total = 0
  for await (const _record of records) total++
  return total
}

/** Looks at the columns without a role. `tell` says which of them hold references, and which are left out. */
async function sortColumns(job: ImportJob, kind: ContentKind) {
  const table = await lookAt(job.open(), kind, quietly(job))
  if (table.problem) throw table.problem
  const others = otherColumns(table, kind, job.reading)
  // Those that differ between rows of one output are found again in the whole file, and reported with that reason.
  const named = (wanted: string) =>
    others.filter(({ use, ofRows }) => use === wanted && !ofRows).map(({ name }) => name)
  const [references, omitted] = [named('reference'), named('omitted')]
  const scores = others.filter(({ use }) => use === 'score').map(({ at }) => table.headers[at])
  job.lowerIsBetter = job.lowerIsBetter.map((name) => {
    const header = table.headers[findColumns(table.headers, name)[0]]
    if (scores.includes(header)) return header
    throw errorIn(
      table.file,
      `${quoted(name)} is said to be better when lower, but is not among the columns of scores.`,
    )
  })
  function tell(): void {
    if (references.length > 0) job.onRead(`The references are in ${quotedList(references)}.`)
    if (omitted.length > 0) job.onRead(`Left out: ${quotedList(omitted)}.`)
  }
  return { others, references, omitted, tell }
}

async function planPairs(job: ImportJob): Promise<Store> {
  const { references, omitted, tell } = await sortColumns(job, 'pairs')
  const survey = await surveyPairs(omitting(readPairs(job.open(), quietly(job)), omitted))
  if (survey.otherReferences) {
    const { columns } = job.reading
    const cause = `item ${quoted(survey.otherReferences.item)} has other references than on an earlier line, but all outputs of a source share its references.`
    if (Object.keys(withoutReferenceRoles(columns)).length < Object.keys(columns).length)
      throw errorAt(survey.otherReferences, cause)
    job.onWarning(
      errorAt(survey.otherReferences, `${cause} So ${quotedList(references)} was not read as references.`).message,
    )
    return planPairs({ ...job, reading: { ...job.reading, columns: { ...columns, reference: '' } } })
  }
  return async (destination, progress) => {
    const { records, sources, systems, ofOutputs, ofRows } = survey
    const extras = extrasOf(destination, job, { systems, ofSource: (name) => !ofOutputs.has(name) })
    const pairs = omitting(readPairs(job.open(), aloud(job)), [...omitted, ...ofRows])
    const added = await addPairs(destination, advancing(pairs, records, progress), extras, job.onWarning)
    job.onRead(
      `It holds ${counted(records, 'record')}, with ${counted(sources, 'source')} and ${counted(systems.length, 'system')}: ${quotedList(systems)}.`,
    )
    tell()
    for (const warning of lookAlikes('systems', systems)) job.onWarning(warning)
    if (ofRows.size > 0)
      job.onWarning(`Left out, since they differ between rows of the same output: ${quotedList([...ofRows])}.`)
    return { ...added, extras, found: records }
  }
}

async function planTexts(job: ImportJob): Promise<Store> {
  const { omitted, tell } = await sortColumns(job, 'texts')
  const found = await count(readTexts(job.open(), quietly(job)))
  if (job.reading.scores.length > 0)
    throw errorIn(job.open().name, 'scores belong to outputs, and it was read as texts alone.')
  return async (destination, progress) => {
    const extras = extrasOf(destination, job)
    const texts = advancing(omitting(readTexts(job.open(), aloud(job)), omitted), found, progress)
    const added = await addTexts(destination, texts, { onBroken: job.onBroken, extras })
    job.onRead(`It holds ${counted(found, 'text')}.`)
    tell()
    return { ...added, extras, found }
  }
}

/** One line for each source of the data set, with that source. */
async function alignedLines(dataset: DatasetRef, job: ImportJob) {
  const found = await countSources(dataset.id)
  const upload = job.open()
  const lines = await readOutputLines(
    upload,
    { name: `The data set "${dataset.name}"`, count: found, unit: 'source' },
    aloud(job),
  )
  async function* records() {
    let line = 0
    for await (const source of readSources(dataset.id))
      yield { file: upload.name, text: lines[line], line: ++line, source }
  }
  return { found, records }
}

async function planLines(job: ImportJob): Promise<Store> {
  return async (destination, progress) => {
    const { found, records } = await alignedLines(destination.dataset, job)
    const system = job.reading.system ?? systemOfFile(job.open().name)
    async function* pairs() {
      for await (const {
        text: output,
        source: { item, text },
        ...place
      } of records())
        yield { ...place, item, system, source: text, output }
    }
    const extras = extrasOf(destination, job)
    const added = await addPairs(destination, advancing(pairs(), found, progress), extras, job.onWarning)
    job.onRead(
      `Read as ${counted(found, 'line')}, each the output of ${quoted(system)} for one source, in their order.`,
    )
    return { ...added, extras, found }
  }
}

async function planReferenceLines(job: ImportJob): Promise<Store> {
  return async (destination, progress) => {
    const { found, records } = await alignedLines(destination.dataset, job)
    // In a new file, a line may equal an earlier reference and still count. In a file that is sent again, all do.
    let always = false
    for await (const { text, source } of records())
      if ((always = Boolean(text) && !source.references.includes(text))) break
    async function* references() {
      for await (const {
        text,
        source: { item },
        ...place
      } of records())
        if (text) yield { ...place, item, references: [text] }
    }
    const extras = extrasOf(destination, job)
    const repeated = await addReferences(destination, advancing(references(), found, progress), extras, {
      ...job,
      always,
    })
    job.onRead(`Read as ${counted(found, 'line')}, each a reference for one source, in their order.`)
    return { ...nothing, repeated, extras, found }
  }
}

async function planReferences(job: ImportJob): Promise<Store> {
  const { tell } = await sortColumns(job, 'references')
  const records = await readReferences(await openUpload(job.open(), 'references', aloud(job)), aloud(job))
  return async (destination, progress) => {
    const extras = extrasOf(destination, job)
    const repeated = await addReferences(destination, advancing(records, records.length, progress), extras, job)
    job.onRead(`It holds references for ${counted(records.length, 'source')}.`)
    tell()
    return { ...nothing, repeated, extras, found: records.length }
  }
}

async function planScores(job: ImportJob): Promise<Store> {
  const { others, tell } = await sortColumns(job, 'scores')
  const read = async (options: ReadOptions & ImportJob['reading']) =>
    readOwnScores(await openUpload(job.open(), 'scores', options), others, options)
  const found = await count(await read(quietly(job)))
  if (found === 0) throw errorIn(job.open().name, 'there are no scores below the header.')
  return async (destination, progress) => {
    const extras = extrasOf(destination, job)
    const { outputs } = await addOwnScores(
      destination,
      advancing(await read(aloud(job)), found, progress),
      extras,
      job.onWarning,
    )
    job.onRead(`It holds ${counted(found, 'row')}, which fit ${counted(outputs, 'output')}.`)
    tell()
    return { ...nothing, repeated: extras.added.scores === 0 ? outputs : 0, extras, found }
  }
}

export const planImport: Record<ContentKind, (job: ImportJob) => Promise<Store>> = {
  pairs: planPairs,
  texts: planTexts,
  lines: planLines,
  references: planReferences,
  'reference-lines': planReferenceLines,
  scores: planScores,
}
