import { createReadStream, existsSync } from 'node:fs'
import { open } from 'node:fs/promises'
import path from 'node:path'
import { z } from 'zod'
import { ParaPanelError } from '../error'
import { readRecordFile } from './files'

export const DATASET_FILE = 'dataset.json'

export const datasetSchema = z.object({
  format: z.literal('parapanel-corpg-data-1'),
  lang: z.string(),
  /** What judged the graphs, as the options of a generator name it. */
  orderModel: z.string(),
  orderLabel: z.string(),
  /** How the documents were made. A folder takes more of them only under the same. */
  made: z.record(z.string(), z.union([z.string(), z.number()])),
})
export type Dataset = z.output<typeof datasetSchema>

const sentences = z.array(z.string().trim().min(1)).min(1)
const documentSchema = z
  .object({
    id: z.string(),
    /** What the model reads: pseudo-paraphrases in training, and the real sentences in validation. */
    source: sentences,
    /** What it should write. Validation documents have none. */
    target: sentences.optional(),
    /** P(source[i] comes just before source[j]). Kept instead of edges, so that epsilon can be chosen later. */
    probabilities: z.array(z.array(z.number().min(0).max(1))),
  })
  .refine(
    ({ source, probabilities }) => [probabilities, ...probabilities].every(({ length }) => length === source.length),
    'the probabilities must have a row and a column for each source sentence',
  )
  .refine(({ source, target = source }) => target.length === source.length, 'source and target differ in length')
export type DatasetDocument = z.output<typeof documentSchema>

export type Part = 'train' | 'validation'
const fileOf = (folder: string, part: Part) => path.join(folder, `${part}.jsonl`)

export async function readDataset(folder: string): Promise<Dataset> {
  const dataset = await readRecordFile(path.join(folder, DATASET_FILE), datasetSchema)
  if (dataset) return dataset
  const advice = 'Make one with "parapanel prepare-corpg".'
  throw new ParaPanelError('not-found', `${folder} is no data set: it has no ${DATASET_FILE}. ${advice}`)
}

function parseLine(line: string, part: Part, place: string): DatasetDocument {
  let problem = 'it is not JSON'
  try {
    const { data, error } = documentSchema.safeParse(JSON.parse(line))
    if (data && (data.target || part === 'validation')) return data
    problem = error ? [...error.issues[0].path, error.issues[0].message].join(': ') : 'it has no target'
  } catch {
    // The problem is named already.
  }
  throw new ParaPanelError('invalid', `${place}: ${problem}.`)
}

/** A last line without its line break is what a killed run leaves, and is not read. */
export async function* readDocuments(folder: string, part: Part): AsyncGenerator<DatasetDocument> {
  const file = fileOf(folder, part)
  if (!existsSync(file)) return
  let [rest, number] = ['', 0]
  for await (const chunk of createReadStream(file, 'utf8')) {
    const lines = (rest + chunk).split('\n')
    rest = lines.pop()!
    for (const line of lines) {
      number++
      if (line.trim()) yield parseLine(line.trim(), part, `${file}, line ${number}`)
    }
  }
}

/** Writes over an unfinished last line. */
export async function appendDocuments(folder: string, part: Part, documents: DatasetDocument[]): Promise<void> {
  const file = await open(fileOf(folder, part), 'a+')
  try {
    let { size } = await file.stat()
    const byte = Buffer.alloc(1)
    while (size > 0 && (await file.read(byte, 0, 1, size - 1)).buffer.toString() !== '\n') size--
    await file.truncate(size)
    await file.appendFile(documents.map((document) => `${JSON.stringify(document)}\n`).join(''))
  } finally {
    await file.close()
  }
}
