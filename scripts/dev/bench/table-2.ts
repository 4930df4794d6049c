import { createHash } from 'node:crypto'
import { existsSync } from 'node:fs'
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises'
import os from 'node:os'
import path from 'node:path'
import { Command } from 'commander'
import type { Generated } from '@/inference/generators/generator'
import { findGenerator } from '@/inference/generators/list'
import { countMoves } from '@/inference/generators/ordering/find-order'
import { prepareGenerator } from '@/inference/generators/prepare-generator'
import type { Finding } from '@/inference/metrics/metric'
import { prepareMetric } from '@/inference/metrics/prepare-metric'
import type { Models } from '@/inference/models/models'
import { joinSentences } from '@/inference/text/cut-documents'
import { plainForm } from '@/inference/text/normalize'
import { commaList, deviceOption, wholeNumber, type SharedOptions } from '../../cli/terminal/options'
import { print } from '../../cli/terminal/output'
import { inform } from '../../cli/terminal/progress'
import { formatTable } from '../../cli/terminal/table'
import { withModels } from '../../cli/terminal/with-models'
import { Samples } from './samples'

interface Flags extends Pick<SharedOptions, 'device'> {
  texts?: string
  documents: number
  generators: string[]
  corpg?: string
  folder: string
  bertscore: string
  ppl: string
}

/** `copy` gives the row of the sources. */
const GENERATORS = ['copy', 'rewrite', 'shuffle-before', 'shuffle-after', 'reorder']

/** The generator's default, and the paper's two rows, which have no guard against repeats. */
const CORPG_ROWS = {
  corpg: {},
  'corpg, unguarded': { select: false },
  'corpg, unguarded top-k': { select: false, decoding: 'top-k' },
}

const systemsOf = ({ generators, corpg: model }: Flags) => [
  ...generators.map((name) => ({ label: name, name, options: {} })),
  ...Object.entries(model ? CORPG_ROWS : {}).map(([label, own]) => ({
    label,
    name: 'corpg',
    options: { model, ...own },
  })),
]

/** The paper scores lower-cased, tokenised text. Our models of order and of language expect it as written. */
const metricsOf = ({ bertscore, ppl }: Flags) => [
  { name: 'bertscore-rescaled', options: { model: bertscore }, lowerTokenized: true, digits: 3 },
  { name: 'coh' },
  { name: 'coh-p' },
  { name: 'self-ter', lowerTokenized: true },
  { name: 'self-wer', lowerTokenized: true },
  { name: 'self-bleu', lowerTokenized: true },
  { name: 'ppl', options: { model: ppl } },
]

const DOCUMENTS_PER_STEP = 20

/** Keeps a step's result in a file named by all that it depends on, so that an interrupted run goes on where it was. */
async function kept<Result>(folder: string, key: unknown, work: () => Promise<Result>): Promise<Result> {
  const file = path.join(folder, `${createHash('sha256').update(JSON.stringify(key)).digest('hex').slice(0, 24)}.json`)
  if (existsSync(file)) return JSON.parse(await readFile(file, 'utf8')) as Result
  const result = await work()
  await writeFile(`${file}.part`, JSON.stringify(result))
  await rename(`${file}.part`, file)
  return result
}

async function measure(sources: string[], flags: Flags, models: Models) {
  const lang = 'en'
  const metrics = []
  for (const { lowerTokenized, digits = 1, ...request } of metricsOf(flags)) {
    metrics.push({ ...(await prepareMetric(request, { lang, models, lowerTokenized })), digits })
  }
  const rows = []
  for (const { label, name, options } of systemsOf(flags)) {
    const generator = findGenerator(name)
    const context = { lang, models, seed: 1, options: generator.options.parse(options) }
    const [outputs, findings]: [Generated[], Finding[][]] = [[], metrics.map(() => [])]
    rows.push({ label, ...(await prepareGenerator(generator, context)), outputs, findings })
  }
  for (let start = 0; start < sources.length; start += DOCUMENTS_PER_STEP) {
    const texts = sources.slice(start, start + DOCUMENTS_PER_STEP)
    for (const { label, signature, generateChunk, outputs, findings } of rows) {
      inform(`Documents ${start + 1} to ${start + texts.length}: ${label}`)
      const made = await kept(flags.folder, [signature, texts], () => generateChunk(texts))
      const pairs = made.flatMap(({ output }, at) => (output === null ? [] : [{ source: texts[at], output }]))
      outputs.push(...made)
      for (const [at, metric] of metrics.entries()) {
        findings[at].push(...(await kept(flags.folder, [metric.signature, pairs], () => metric.scoreChunk(pairs))))
      }
    }
  }
  return { metrics, rows }
}

function unchangedShare(outputs: Generated[]): number | undefined {
  const same = outputs.flatMap((made) => {
    if (made.output === null || !made.provenance) return []
    const sources = new Set(made.provenance.sourceSentences.map(plainForm))
    return made.provenance.outputSentences.map((sentence) => sources.has(plainForm(sentence)))
  })
  return same.length > 0 ? (100 * same.filter(Boolean).length) / same.length : undefined
}

/** How many outputs hold every sentence once, and how many of those in a new order. */
function countOrders(outputs: Generated[]): string {
  const orders = outputs.flatMap((made) => {
    if (made.output === null || !made.provenance) return []
    const order = made.provenance.origins.flat()
    return order.length === made.provenance.sourceSentences.length && new Set(order).size === order.length
      ? [order]
      : []
  })
  return `${orders.length}, ${orders.filter((order) => countMoves(order) > 0).length}`
}

async function printTable(flags: Flags): Promise<void> {
  const documents = await new Samples(flags.texts).documents(flags.documents)
  const sources = documents.map((sentences) => joinSentences(sentences, 'en'))
  await mkdir(flags.folder, { recursive: true })
  const { metrics, rows } = await withModels(flags.device, (models) => measure(sources, flags, models))
  const scoreColumns = metrics.map(({ metric, digits }, at) => ({
    header: metric.name,
    digits,
    value({ findings }: (typeof rows)[number]) {
      const counts = findings[at].flatMap((finding) => (finding.counts ? [finding.counts] : []))
      if (counts.length === 0) return undefined
      const score = metric.systemScore(counts)
      return counts.length === findings[at].length ? score : `${score.toFixed(digits)} (n=${counts.length})`
    },
  }))
  await print(
    formatTable(rows, [
      { header: 'system', value: ({ label }) => label },
      { header: 'n', value: ({ outputs }) => outputs.filter(({ output }) => output !== null).length },
      ...scoreColumns,
      { header: '% sentences unchanged', digits: 1, value: ({ outputs }) => unchangedShare(outputs) },
      { header: 'intact, reordered', value: ({ outputs }) => countOrders(outputs) },
    ]),
  )
  await print(['', ...[...rows, ...metrics].map(({ signature }) => signature)].join('\n'))
}

await new Command('table-2')
  .description("generate and score five-sentence documents in the shape of the first paper's Table 2")
  .option('--texts <file>', 'English articles (default: the public news beside the checkout)')
  .option('--documents <n>', 'how many', wholeNumber(1), 100)
  .option('--generators <a,b>', 'each with its default options', commaList, GENERATORS)
  .option('--corpg <folder>', 'adds the rows of a trained CoRPG')
  .option('--folder <folder>', 'keeps finished steps', path.join(os.homedir(), '.cache', 'parapanel', 'table-2'))
  .option('--bertscore <id>', "BERTScore's model", 'FacebookAI/roberta-large')
  .option('--ppl <id>', "perplexity's model", 'openai-community/gpt2')
  .addOption(deviceOption())
  .action(printTable)
  .parseAsync()
