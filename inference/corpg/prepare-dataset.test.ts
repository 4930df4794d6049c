import { appendFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { beforeEach, expect, it, vi } from 'vitest'
import { copy } from '../generators/copy'
import type { Generator } from '../generators/generator'
import type { Models } from '../models/models'
import { readDocuments, type Part } from './dataset'
import { prepareDataset, type PrepareRequest } from './prepare-dataset'
import { sampleDocuments } from './sample-documents'
import { inOrder } from './testing/ordered-documents'

vi.mock('../metrics/neural/order/order-model', async () => (await import('./testing/ordered-documents')).orderModule)

const articles = Array.from({ length: 30 }, (_, article) =>
  Array.from({ length: 7 }, (_, at) => `Article ${article} has part ${at} here.`).join(' '),
)
const sampling = { lang: 'en', sentences: { least: 3, most: 3 }, validation: 3, documents: 10, seed: 1 }
const shout: Generator = {
  ...copy,
  generate: async (texts) =>
    texts.map((text) => (text.includes('Broken') ? { output: null, note: 'No.' } : { output: text.toUpperCase() })),
}

let folder: string
beforeEach(() => {
  folder = mkdtempSync(path.join(tmpdir(), 'corpg-data-'))
  return () => rmSync(folder, { recursive: true })
})

const prepare = (changes: Partial<PrepareRequest> = {}) =>
  prepareDataset({
    ...{ ...sampling, texts: articles, folder, orderModel: '', orderLabel: '', models: {} as Models },
    rewriter: { generator: shout, options: {} },
    ...changes,
  })

async function read(part: Part) {
  const documents = []
  for await (const document of readDocuments(folder, part)) documents.push(document)
  return documents
}

it('samples alike from any order, once each, and keeps validation articles and sentences out of training', async () => {
  const sample = await sampleDocuments(articles, sampling)
  expect(await sampleDocuments([...articles, ...articles].reverse(), sampling)).toEqual(sample)

  const quoting = `${sample.validation[0].sentences[1]} It was quoted. That is all.`
  const all = await sampleDocuments([...articles, quoting], { ...sampling, documents: 1000 })
  expect(all.train.slice(0, 10)).toEqual(sample.train)
  // Two articles are held out, and the 28 others give two documents each.
  expect(all.train).toHaveLength(56)
})

it('draws each document’s length from a range', async () => {
  const { train } = await sampleDocuments(articles, { ...sampling, sentences: { least: 2, most: 4 }, documents: 50 })
  expect(new Set(train.map(({ sentences }) => sentences.length))).toEqual(new Set([2, 3, 4]))
})

it('trains from the paraphrase and its graph to the original, and validates on originals', async () => {
  expect(await prepare()).toMatchObject({ train: 10, validation: 3, sentences: 30, unchanged: 0 })
  for (const { source, target, probabilities } of await read('train')) {
    expect(source).toEqual(target!.map((sentence) => sentence.toUpperCase()))
    const ranks = source.map((sentence) => inOrder(source).indexOf(sentence))
    expect(probabilities).toEqual(ranks.map((a) => ranks.map((b) => (a === b ? 0 : a < b ? 0.9 : 0.1))))
  }
  expect((await read('validation'))[0].source[0]).toMatch(/^Article/)
})

it('finishes a killed run and enlarges it, under the same settings only', async () => {
  await prepare({ documents: 4 })
  appendFileSync(path.join(folder, 'train.jsonl'), '{"id":"cut sh')
  expect(await prepare()).toMatchObject({ train: 10, added: { train: 6, validation: 0 } })
  expect((await read('train')).map(({ id }) => id)).toEqual(
    (await sampleDocuments(articles, sampling)).train.map(({ id }) => id),
  )
  await expect(prepare({ seed: 2 })).rejects.toThrow('"seed" was 1, and is now 2')
  await expect(prepare({ texts: articles.map((text) => text.replace('here', 'there')) })).rejects.toThrow(
    'other settings',
  )
})

it('keeps a whole last line that lacks its line break', async () => {
  await prepare({ documents: 4 })
  const file = path.join(folder, 'train.jsonl')
  writeFileSync(
    file,
    readFileSync(file, 'utf8')
      .trimEnd()
      .replace(/PART(?=.*$)/, 'EDITED'),
  )
  expect(await prepare()).toMatchObject({ train: 10, added: { train: 6 } })
  expect((await read('train'))[3].source[0]).toContain('EDITED')
})

it('leaves out a document with a sentence that fails, and says so', async () => {
  const onFailure = vi.fn()
  const texts = articles.map((text) => text.replace('has part 4', 'has Broken part 4'))
  expect(await prepare({ texts, onFailure })).toMatchObject({ train: 5 })
  expect(onFailure).toHaveBeenCalledWith(expect.stringContaining('Broken'), 'No.')
})

it('refuses too few texts, a folder of other files, and one that is in use', async () => {
  await expect(prepare({ texts: ['One. Two.'] })).rejects.toThrow('0 documents of 3 sentences')
  const results = await Promise.allSettled([prepare(), prepare()])
  expect(results).toContainEqual({
    status: 'rejected',
    reason: expect.objectContaining({ message: expect.stringMatching(/another run/) }),
  })
  rmSync(path.join(folder, 'dataset.json'))
  await expect(prepare()).rejects.toThrow('it holds other files')
})

it('names the line of a damaged document', async () => {
  await prepare()
  const file = path.join(folder, 'train.jsonl')
  const [first] = readFileSync(file, 'utf8').split('\n')
  writeFileSync(file, `${first}\n${JSON.stringify({ ...JSON.parse(first), probabilities: [[0]] })}\n`)
  await expect(read('train')).rejects.toThrow(/train.jsonl, line 2: the probabilities must have a row/)
})

it('fills a sample that is smaller than one article', async () => {
  const long = ['north', 'south'].map((side) =>
    Array.from({ length: 30 }, (_, at) => `Gate ${at} of the ${side} is shut.`).join(' '),
  )
  const small = { ...sampling, sentences: { least: 2, most: 2 }, validation: 1, documents: 3 }
  const { validation, train } = await sampleDocuments(long, small)
  expect([validation.length, train.length]).toEqual([1, 3])
})
