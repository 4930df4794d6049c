import { createReadStream, existsSync } from 'node:fs'
import { open } from 'node:fs/promises'
import path from 'node:path'
import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { formatSignature } from '../signature'
import { readRecordFile, requireSame, writeRecordFile } from './files'
import type { SampledDocument, Sampling } from './sample-documents'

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

/** Records how a new data set is made, or throws if the folder's was made in another way. */
export async function beginDataset(
  request: Sampling & Pick<Dataset, 'orderModel' | 'orderLabel'> & { folder: string },
  heldOut: SampledDocument[],
  methods: { generator: string; graph: string },
): Promise<void> {
  const { folder, lang, orderModel, orderLabel, sentences, seed, validation } = request
  const made = {
    ...methods,
    sentences: [...new Set([sentences.least, sentences.most])].join('..'),
    seed,
    validation,
    // Other articles would change which are held out.
    'first articles': formatSignature('sample', 1, { ids: heldOut.map(({ id }) => id).join() }),
  }
  const file = path.join(folder, DATASET_FILE)
  const earlier = await readRecordFile(file, datasetSchema)
  if (earlier) requireSame(folder, { lang: earlier.lang, ...earlier.made }, { lang, ...made })
  else await writeRecordFile(file, { format: 'parapanel-corpg-data-1', lang, orderModel, orderLabel, made })
}

function parseLine(line: string, part: Part, place: string): DatasetDocument {
  const refuse = (problem: string) => new ParaPanelError('invalid', `${place}: ${problem}.`)
  if (!isJson(line)) throw refuse('it is not JSON')
  const { data, error } = documentSchema.safeParse(JSON.parse(line))
  if (error) throw refuse([...error.issues[0].path, error.issues[0].message].join(': '))
  if (part === 'train' && !data.target) throw refuse('it has no target')
  return data
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text)
    return true
  } catch {
    return false
  }
}

/** Passes over the half of a last line that a killed run leaves. */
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
  if (isJson(rest.trim())) yield parseLine(rest.trim(), part, `${file}, line ${number + 1}`)
}

/** Writes over an unfinished last line. */
export async function appendDocuments(folder: string, part: Part, documents: DatasetDocument[]): Promise<void> {
  const file = await open(fileOf(folder, part), 'a+')
  try {
    let { size } = await file.stat()
    const tail: number[] = []
    for (const byte = Buffer.alloc(1); size > 0; size--) {
      await file.read(byte, 0, 1, size - 1)
      if (byte.toString() === '\n') break
      tail.push(byte[0])
    }
    if (isJson(Buffer.from(tail.reverse()).toString().trim())) await file.appendFile('\n')
    else await file.truncate(size)
    await file.appendFile(documents.map((document) => `${JSON.stringify(document)}\n`).join(''))
  } finally {
    await file.close()
  }
}
