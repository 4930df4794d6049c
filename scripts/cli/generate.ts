import { Command, Option } from 'commander'
import { counted } from '@/core/counted'
import { ParaPanelError } from '@/core/error'
import type { Provenance } from '@/inference/generators/generator'
import { prepareGenerator, type PreparedGenerator } from '@/inference/generators/prepare-generator'
import { cutDocuments } from '@/inference/text/cut-documents'
import { errorAt } from '@/lib/formats/place'
import { readTexts } from '@/lib/formats/read-texts'
import { plainName } from '@/lib/formats/roles'
import { streamCsv } from '@/lib/formats/write-csv'
import { chooseSystems, type SystemFlags } from './terminal/choose-systems'
import { addLayoutOptions } from './terminal/layout-options'
import {
  assignments,
  columnOption,
  commaList,
  deviceOption,
  encodingOption,
  jsonOption,
  langOption,
  wholeNumber,
  type SharedOptions,
} from './terminal/options'
import { print, write } from './terminal/output'
import { inform, startProgress, warn, warnOnce } from './terminal/progress'
import { type ReadingFlags, startReading } from './terminal/reading'
import { spool } from './terminal/spool'
import { printable } from './terminal/table'
import { withModels } from './terminal/with-models'

export const command = new Command('generate')
  .argument('<texts>', 'a file with a text column, or plain text (- for standard input)')
  .requiredOption(
    '--generator <name>',
    'as listed by `parapanel generators`; several may be joined by commas',
    commaList,
  )
  .option('--model <id>', "the generator's model: a hub name, a folder, or a chat endpoint's model")
  .option('--option <name=value>', 'another option of the generator (repeatable)', assignments)
  .option('--sentences <n>', 'first cut articles into documents of this many sentences', wholeNumber(1))
  .option('--limit <n>', 'stop after this many texts, counted after cutting', wholeNumber(1))
  .option('--seed <n>', 'for sampling, shuffling and reordering', wholeNumber(0), 1)
  .addOption(langOption())
  .addOption(deviceOption())
  .addOption(columnOption())
  .addOption(encodingOption())
  .addOption(jsonOption())
  .addOption(new Option('--csv', 'print the pairs as CSV').conflicts('json'))
  .action(runGenerate)
addLayoutOptions(command)

interface GenerateFlags extends SharedOptions, SystemFlags, ReadingFlags {
  sentences?: number
  limit?: number
  seed: number
  csv?: boolean
}

interface Pair {
  item: string
  system: string
  source: string
  output: string
  references?: string[]
  columns?: Record<string, string>
  provenance?: Provenance
  note?: string
}

/** Enough texts to fill a model's batches, and few enough that progress shows. */
const TEXTS_PER_CHUNK = 32

async function* readSources(file: string, flags: GenerateFlags) {
  const { sentences, lang, limit = Infinity } = flags
  const { options, tell } = startReading(flags, { keepsFurther: flags.json || flags.csv })
  let referencesLost = false
  const lines = new Map<string, number>()
  let [count, short] = [0, 0]
  for await (const record of readTexts(file, options)) {
    const { id, text, line, columns } = record
    // An article's references are not those of its parts.
    const references = sentences ? undefined : record.references
    referencesLost ||= !references && Boolean(record.references?.length)
    if (lines.has(id)) throw errorAt(record, `the id "${id}" was already used on line ${lines.get(id)}.`)
    lines.set(id, line)
    const documents = sentences ? cutDocuments(text, sentences, lang) : [text]
    if (documents.length === 0) short++
    for (const [at, source] of documents.entries()) {
      if (count++ < limit) yield { item: sentences ? `${id}#${at + 1}` : id, source, references, columns }
    }
    if (count >= limit) break
  }
  if (count === 0) throw new ParaPanelError('invalid', `${file}: no text has ${sentences} sentences.`)
  tell(
    `Took ${counted(lines.size, 'text')}${sentences ? `, cut into ${counted(Math.min(count, limit), 'document')}` : ''}.`,
  )
  if (referencesLost) warn('The references were left out, since they belong to whole texts.')
  if (short > 0) warn(`Texts left out for having fewer than ${sentences} sentences: ${short}.`)
}

/** The references and extra columns follow the fixed ones, so that `score` finds them again. */
async function printCsv(pairs: () => AsyncIterable<Pair>): Promise<void> {
  const fields = ['item', 'system', 'source', 'output', 'note'] as const
  const names = new Set<string>()
  let mostReferences = 0
  for await (const { references = [], columns = {} } of pairs()) {
    mostReferences = Math.max(mostReferences, references.length)
    for (const name in columns) names.add(name)
  }
  const places = Array.from({ length: mostReferences }, (_, at) => at)
  const headers = [
    ...fields,
    ...places.map((at) => `reference${at === 0 ? '' : at + 1}`),
    ...[...names].map((name) => (fields.some((field) => field === plainName(name)) ? `columns.${name}` : name)),
  ]
  async function* rows() {
    for await (const pair of pairs()) {
      const cells = new Map(Object.entries(pair.columns ?? {}))
      yield [
        ...fields.map((field) => pair[field]),
        ...places.map((at) => pair.references?.[at]),
        ...[...names].map((name) => cells.get(name)),
      ]
    }
  }
  for await (const text of streamCsv(headers, rows())) await write(text)
}

async function printPairs(pairs: () => AsyncIterable<Pair>, summary: object, flags: GenerateFlags): Promise<void> {
  if (flags.csv) {
    await printCsv(pairs)
  } else if (flags.json) {
    let separator = ''
    await write(`${JSON.stringify(summary).slice(0, -1)},\n"pairs":[`)
    for await (const pair of pairs()) {
      await write(`${separator}\n${JSON.stringify(pair)}`)
      separator = ','
    }
    await print('\n]}')
  } else {
    for await (const { item, system, source, output, note } of pairs()) {
      const lines = [`${item}  ${system}`, `  source  ${source}`, `  output  ${output}`, note && `  note    ${note}`]
      await print(`${lines.flatMap((line) => (line ? [printable(line)] : [])).join('\n')}\n`)
    }
  }
}

async function runGenerate(file: string, flags: GenerateFlags): Promise<void> {
  const { lang, seed } = flags
  const systems = chooseSystems(flags)
  const sources = await spool(readSources(file, flags), TEXTS_PER_CHUNK)
  const signatures: Record<string, string> = {}
  const failures: { item: string; system: string; note: string }[] = []

  const outputs = await withModels(flags.device, async (models) => {
    const prepared: PreparedGenerator[] = []
    for (const { generator, options } of systems)
      prepared.push(await prepareGenerator(generator, { lang, options, seed, models, onNotice: warnOnce }))
    for (const { name, signature } of prepared) signatures[name] = signature

    async function* generateAll(): AsyncGenerator<Pair> {
      const progress = startProgress('Generating', sources.count * systems.length)
      let done = 0
      for await (const chunk of sources.chunks()) {
        const texts = chunk.map(({ source }) => source)
        for (const { name: system, generateChunk } of prepared) {
          for (const [at, result] of (await generateChunk(texts)).entries()) {
            const { item, source, references, columns } = chunk[at]
            if (result.output !== null) yield { item, system, source, ...result, references, columns }
            else {
              failures.push({ item, system, note: result.note })
              warn(`${system} failed on item ${item}. ${result.note}`)
            }
          }
          progress.update((done += chunk.length))
        }
      }
      progress.finish()
    }
    // Nothing is printed before all is done, so a run that fails leaves no half of a JSON document.
    return spool(generateAll(), TEXTS_PER_CHUNK)
  }).finally(sources.close)

  async function* pairs() {
    for await (const chunk of outputs.chunks()) yield* chunk
  }
  try {
    if (outputs.count === 0) throw new ParaPanelError('invalid', `${file}: no text could be paraphrased.`)
    await printPairs(pairs, { signatures, failures }, flags)
  } finally {
    await outputs.close()
  }
  if (flags.csv) Object.values(signatures).forEach(inform)
  else if (!flags.json) await print(Object.values(signatures).join('\n'))
}
