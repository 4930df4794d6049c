import { existsSync } from 'node:fs'
import path from 'node:path'
import { Command, InvalidArgumentError, Option } from 'commander'
import { prepareDataset } from '@/inference/corpg/prepare-dataset'
import { preparePairs } from '@/inference/corpg/prepare-pairs'
import type { Sampling } from '@/inference/corpg/sample-documents'
import { REJECTIONS, type Rejection } from '@/inference/corpg/sift-pairs'
import { readSentencePairs } from '@/lib/formats/read-sentence-pairs'
import { chooseSystems, type SystemFlags } from './terminal/choose-systems'
import {
  assignments,
  columnOption,
  deviceOption,
  encodingOption,
  jsonOption,
  langOption,
  wholeNumber,
} from './terminal/options'
import { print, printJson } from './terminal/output'
import { inform, startProgress, warn } from './terminal/progress'
import { textsOf, type InputFlags } from './terminal/texts-of'
import { withModels } from './terminal/with-models'

function sentenceRange(text: string): PrepareCorpgFlags['sentences'] {
  const [, least, most = least] = /^(\d+)(?:\.\.(\d+))?$/.exec(text) ?? []
  if (Number(least) >= 2 && Number(least) <= Number(most) && Number(most) <= 100) {
    return { least: Number(least), most: Number(most) }
  }
  throw new InvalidArgumentError('Give a number from 2 to 100, or a range such as 3..8.')
}

export const command = new Command('prepare-corpg')
  .argument('<texts...>', 'files of articles whose sentences are in their true order, or of pairs')
  .requiredOption('--out <folder>', 'where to write the data set; a second run finishes or enlarges it')
  .addOption(
    new Option('--pairs', 'the files hold sentences with ready-made paraphrases, so nothing is generated').conflicts([
      'generator',
      'model',
      'option',
    ]),
  )
  .option('--documents <n>', 'the most documents to train on', wholeNumber(1), 2000)
  .option('--validation <n>', 'documents to hold out', wholeNumber(1), 100)
  .addOption(
    new Option('--sentences <n>', 'sentences per document, or a range such as 3..8')
      .argParser(sentenceRange)
      .default({ least: 5, most: 5 }, '5'),
  )
  .option('--generator <name>', 'what paraphrases each sentence', 'rewrite')
  .option('--model <id>', "the generator's model")
  .option('--option <name=value>', 'another option of the generator (repeatable)', assignments)
  .option('--order-model <id>', 'judges the graphs: a file from fit-order, or a checkpoint (default: that of COH)')
  .option('--order-label <name>', 'that checkpoint\'s label for "in order"')
  .option('--seed <n>', 'for the sample and the generator', wholeNumber(0), 1)
  .addOption(langOption())
  .addOption(deviceOption())
  .addOption(columnOption())
  .addOption(encodingOption())
  .addOption(jsonOption())
  .action(runPrepareCorpg)

interface PrepareCorpgFlags extends InputFlags, Sampling, Omit<SystemFlags, 'generator'> {
  out: string
  pairs?: boolean
  generator: string
  orderModel?: string
  orderLabel?: string
}

const placeOf = ({ out, orderModel = '', orderLabel = '' }: PrepareCorpgFlags) => ({
  folder: out,
  // Training and generation may run in another folder.
  orderModel: orderModel && existsSync(orderModel) ? path.resolve(orderModel) : orderModel,
  orderLabel,
})

async function prepareFromPairs(files: string[], flags: PrepareCorpgFlags): Promise<void> {
  const { out, column: columns, encoding } = flags
  async function* pairs() {
    for (const file of files) yield* readSentencePairs(file, { columns, encoding, onWarning: warn, onRead: inform })
  }
  const progress = startProgress('Validation documents')
  const prepared = await withModels(flags.device, (models) =>
    preparePairs({ ...flags, ...placeOf(flags), pairs: pairs(), models, onProgress: progress.update }),
  )
  progress.finish()
  if (flags.json) return printJson(prepared)
  const { train, validation, errorRates } = prepared
  const { read, used, rejected } = prepared.pairs
  await print(`${out} holds ${train} documents to train on, and ${validation} for validation.`)
  await print(`They are made of ${used} of the ${read} pairs.`)
  for (const [why, count] of Object.entries(rejected)) {
    await print(`Pairs left out since ${REJECTIONS[why as Rejection]}: ${count}.`)
  }
  await print(
    errorRates
      ? `The graphs were drawn with the order model's errors: ${Math.round(100 * errorRates[0])}% between neighbours.`
      : 'No pairs name a document of enough sentences, so all graphs are made up, with one edge in four wrong.',
  )
  await print(`Next: parapanel train-corpg ${out} --preset sentences --out MODEL`)
}

async function runPrepareCorpg(files: string[], flags: PrepareCorpgFlags): Promise<void> {
  if (flags.pairs) return prepareFromPairs(files, flags)
  const { out } = flags
  const [rewriter] = chooseSystems({ ...flags, generator: [flags.generator] })
  const progress = startProgress('Documents')
  const prepared = await withModels(flags.device, (models) =>
    prepareDataset({
      ...flags,
      texts: textsOf(files, flags),
      ...placeOf(flags),
      rewriter,
      models,
      onProgress: progress.update,
      onFailure: (sentence, note) => warn(`Left out the document with "${sentence.slice(0, 60)}…". ${note}`),
    }),
  )
  progress.finish()
  if (flags.json) return printJson(prepared)
  const { train, validation, added, sentences, unchanged, seconds } = prepared
  await print(`${out} holds ${train} documents to train on, and ${validation} for validation.`)
  if (added.train > 0) {
    const [rewriting, graph] = [seconds.rewriting / added.train, seconds.graphs / (added.train + added.validation)]
    await print(`A new document took ${rewriting.toFixed(2)} s to rewrite, and ${graph.toFixed(2)} s for its graph.`)
    await print(`Of ${sentences} rewritten sentences, ${unchanged} stayed unchanged.`)
  }
  await print(`Next: parapanel train-corpg ${out} --out MODEL`)
}
