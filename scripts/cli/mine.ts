import { Command, InvalidArgumentError, Option } from 'commander'
import { parseRange, type Cut } from '@/inference/mining/cuts'
import {
  assignments,
  columnOption,
  commaList,
  deviceOption,
  encodingOption,
  jsonOption,
  langOption,
  numberBetween,
  wholeNumber,
} from './terminal/options'
import type { MineFlags } from './terminal/run-mine'

function addCut(text: string, cuts: Cut[] = []): Cut[] {
  const cut = parseRange(text)
  if (!cut || (cut.min ?? -Infinity) > (cut.max ?? Infinity)) {
    throw new InvalidArgumentError('Write it as METRIC=MIN..MAX, such as rouge-l=..0.8 or fcs-fuzzy=1..')
  }
  return [...cuts, cut]
}

export const mineCommand = new Command('mine')
  .description('find paraphrase pairs among the sentences of a corpus')
  .argument(
    '<texts>',
    'articles as JSON Lines, GC4 records, CSV or text; a file, folder or archive, or - for standard input',
  )
  .option('--threshold <cosine>', 'the least similarity of a pair (default: 0.935)', numberBetween(0, 1))
  .option('--no-filter', 'keep every article')
  .option('--countries <de,at>', 'domain endings to keep, or any (default: de for German, else any)')
  .option('--min-source-articles <n>', 'drop web domains with fewer articles (default: 1000)', wholeNumber(0))
  .option('--min-characters <n>', 'drop shorter articles (default: 700)', wholeNumber(0))
  .option('--no-final-punctuation', 'keep articles that do not end in . ! or ?')
  .option('--no-clean', 'keep bylines, contact lines, calls to action and boilerplate')
  .option(
    '--boilerplate-repeats <n>',
    'articles of one source that make a sentence boilerplate (default: 5)',
    wholeNumber(2),
  )
  .option('--min-sentence-characters <n>', 'drop shorter sentences (default: 10)', wholeNumber(0))
  .option('--max-sentence-characters <n>', 'drop longer sentences (default: 1000)', wholeNumber(1))
  .option('--embedding-model <id>', 'a sentence-embedding checkpoint, by hub name or folder')
  .option('--embeddings <folder>', 'where embeddings are kept between runs (default: beside the models)')
  .option('--no-embeddings', 'neither read nor keep embeddings')
  .addOption(new Option('--search <method>', 'how pairs are found').choices(['auto', 'exact', 'approximate']))
  .option('--metrics <a,b>', 'also score the pairs', commaList)
  .option('--keep <metric=min..max>', 'keep only pairs with a score in this range (repeatable)', addCut)
  .option('--model <metric=id>', "a metric's checkpoint (repeatable)", assignments)
  .option('--option <metric.name=value>', 'another option of a metric (repeatable)', assignments)
  .addOption(langOption())
  .addOption(deviceOption())
  .addOption(columnOption())
  .addOption(encodingOption())
  .addOption(jsonOption())
  .addOption(new Option('--csv', 'print the pairs as CSV').conflicts('json'))
  .action(async (file: string, flags: MineFlags) => {
    const { runMine } = await import('./terminal/run-mine')
    await runMine(file, flags)
  })
