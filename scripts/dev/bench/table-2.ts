import { createHash } from 'node:crypto'
import { existsSync } from 'node:fs'
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises'
import os from 'node:os'
import path from 'node:path'
import { Command } from 'commander'
import { edgesFollowed } from '@/inference/generators/corpg/coverage'
import type { Generated } from '@/inference/generators/generator'
import { countMoves } from '@/inference/generators/ordering/find-order'
import { prepareGenerator } from '@/inference/generators/prepare-generator'
import type { Finding, TextPair } from '@/inference/metrics/metric'
import { prepareMetric, type MetricRequest } from '@/inference/metrics/prepare-metric'
import type { Models } from '@/inference/models/models'
import { joinSentences } from '@/inference/text/cut-documents'
import { plainForm } from '@/inference/text/normalize'
import { chooseSystems } from '../../cli/terminal/choose-systems'
import { assignments, commaList, deviceOption, wholeNumber, type SharedOptions } from '../../cli/terminal/options'
import { print } from '../../cli/terminal/output'
import { inform } from '../../cli/terminal/progress'
import { formatTable } from '../../cli/terminal/table'
import { withModels } from '../../cli/terminal/with-models'
import { nearestSources } from './nearest-sources'
import { Samples } from './samples'

interface Flags extends Pick<SharedOptions, 'device'> {
  texts?: string
  documents: number
  generators: string[]
  corpg?: string
  bySentence?: boolean
  folder: string
  bertscore: string
  ppl: string
}

type Column = MetricRequest & { lowerTokenized?: boolean; digits?: number }

/** A system is a generator, and after each `+` an option. `copy` gives the row of the sources. */
const SYSTEMS = [
  ...['copy', 'reorder', 'shuffle-before+penalty=3.75+quotes=true', 'corpg'],
  ...[
    'corpg+select=false+decoding=greedy+orderPenalty=0',
    'corpg+select=false+decoding=greedy+orderPenalty=0+edges=false',
  ],
]

function systemOf(label: string, { corpg }: Flags) {
  const [name, ...options] = label.split('+')
  const option = options.reduce((all, each) => assignments(each, all), {})
  return chooseSystems({ generator: [name], option, model: name === 'corpg' ? corpg : undefined })[0]
}

/** The paper scores lower-cased, tokenised text. Our models of order and of language expect it as written. */
const metricsOf = ({ bertscore, ppl, bySentence }: Flags): Column[] =>
  bySentence
    ? [
        { name: 'bertscore-rescaled', options: { model: bertscore }, digits: 3 },
        { name: 'self-bleu' },
        { name: 'meaning', digits: 3 },
        { name: 'entailment', digits: 3 },
      ]
    : [
        { name: 'bertscore-rescaled', options: { model: bertscore }, lowerTokenized: true, digits: 3 },
        { name: 'coh' },
        { name: 'coh-p' },
        { name: 'self-ter', lowerTokenized: true },
        { name: 'self-wer', lowerTokenized: true },
        { name: 'self-bleu', lowerTokenized: true },
        { name: 'ppl', options: { model: ppl } },
      ]

function pairsOf(source: string, made: Generated, { bySentence }: Flags): TextPair[] {
  if (made.output === null) return []
  if (!bySentence || !made.provenance) return [{ source, output: made.output }]
  const { sourceSentences, outputSentences, origins } = made.provenance
  return outputSentences.map((output, at) => ({ source: origins[at].map((n) => sourceSentences[n]).join(' '), output }))
}

const DOCUMENTS_PER_STEP = 50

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
  for (const label of flags.generators) {
    const { generator, options } = systemOf(label, flags)
    const [outputs, findings]: [Generated[], Finding[][]] = [[], metrics.map(() => [])]
    const prepared = await prepareGenerator(generator, { lang, models, seed: 1, options })
    rows.push({ label, ...prepared, outputs, findings, seconds: 0 })
  }
  for (let start = 0; start < sources.length; start += DOCUMENTS_PER_STEP) {
    const texts = sources.slice(start, start + DOCUMENTS_PER_STEP)
    for (const row of rows) {
      inform(`Documents ${start + 1} to ${start + texts.length}: ${row.label}`)
      const { made, seconds } = await kept(flags.folder, [row.signature, texts, 'timed'], async () => {
        const started = performance.now()
        return { made: await row.generateChunk(texts), seconds: (performance.now() - started) / 1000 }
      })
      const pairs = made.flatMap((each, at) => pairsOf(texts[at], each, flags))
      row.outputs.push(...made)
      row.seconds += seconds
      for (const [at, { signature, scoreChunk }] of metrics.entries()) {
        row.findings[at].push(...(await kept(flags.folder, [signature, pairs], () => scoreChunk(pairs))))
      }
    }
  }
  return { metrics, rows }
}

function unchangedShare(outputs: Generated[]): number | undefined {
  const same = provenancesOf(outputs).flatMap(({ sourceSentences, outputSentences }) => {
    const sources = new Set(sourceSentences.map(plainForm))
    return outputSentences.map((sentence) => sources.has(plainForm(sentence)))
  })
  return same.length > 0 ? (100 * same.filter(Boolean).length) / same.length : undefined
}

const provenancesOf = (outputs: Generated[]) =>
  outputs.flatMap((made) => (made.output !== null && made.provenance ? [made.provenance] : []))

/** How many outputs hold every sentence once, and how many of those in a new order. */
function countOrders(outputs: Generated[]): string {
  const orders = provenancesOf(outputs).flatMap((provenance) => {
    const order = nearestSources(provenance)
    return order.length === provenance.sourceSentences.length && new Set(order).size === order.length ? [order] : []
  })
  return `${orders.length}, ${orders.filter((order) => countMoves(order) > 0).length}`
}

function followedShare(outputs: Generated[]): number | undefined {
  const shares = provenancesOf(outputs).flatMap(({ origins, graph }) =>
    graph ? edgesFollowed(origins.flat(), graph) : [],
  )
  return shares.length > 0 ? (100 * shares.reduce((sum, share) => sum + share)) / shares.length : undefined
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
      { header: '% edges followed', digits: 1, value: ({ outputs }) => followedShare(outputs) },
      // A row does not pay again for the sentences and graphs that an earlier one has made.
      { header: 's a sentence', digits: 2, value: ({ seconds }) => seconds / documents.flat().length },
    ]),
  )
  await print(['', ...[...rows, ...metrics].map(({ signature }) => signature)].join('\n'))
}

await new Command('table-2')
  .description("generate and score five-sentence documents in the shape of the first paper's Table 2")
  .option('--texts <file>', 'English articles (default: the public news beside the checkout)')
  .option('--documents <n>', 'how many', wholeNumber(1), 100)
  .option('--generators <a,b>', 'such as rewrite,corpg+penalty=1', commaList, SYSTEMS)
  .option('--corpg <folder>', 'a trained CoRPG, in place of the built-in one')
  .option('--by-sentence', 'score each sentence against its own source, for wording and meaning')
  .option('--folder <folder>', 'keeps finished steps', path.join(os.homedir(), '.cache', 'parapanel', 'table-2'))
  .option('--bertscore <id>', "BERTScore's model", 'FacebookAI/roberta-large')
  .option('--ppl <id>', "perplexity's model", 'openai-community/gpt2')
  .addOption(deviceOption())
  .action(printTable)
  .parseAsync()
