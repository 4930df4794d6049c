import { Command, InvalidArgumentError, Option } from 'commander'
import {
  assignments,
  columnOption,
  deviceOption,
  encodingOption,
  jsonOption,
  langOption,
  wholeNumber,
} from './terminal/options'
import type { PrepareCorpgFlags } from './terminal/run-prepare-corpg'

function sentenceRange(text: string): PrepareCorpgFlags['sentences'] {
  const [, least, most = least] = /^(\d+)(?:\.\.(\d+))?$/.exec(text) ?? []
  if (Number(least) >= 2 && Number(least) <= Number(most) && Number(most) <= 100) {
    return { least: Number(least), most: Number(most) }
  }
  throw new InvalidArgumentError('Give a number from 2 to 100, or a range such as 3..8.')
}

export const prepareCorpgCommand = new Command('prepare-corpg')
  .description("build CoRPG's training data from a corpus: pseudo-paraphrases and their coherence graphs")
  .argument('<texts...>', 'files of articles whose sentences are in their true order')
  .requiredOption('--out <folder>', 'where to write the data set; a second run finishes or enlarges it')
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
  .action(async (files: string[], flags: PrepareCorpgFlags) => {
    const { runPrepareCorpg } = await import('./terminal/run-prepare-corpg')
    await runPrepareCorpg(files, flags)
  })
