import { Command, Option } from 'commander'
import {
  assignments,
  columnOption,
  commaList,
  deviceOption,
  encodingOption,
  jsonOption,
  langOption,
  wholeNumber,
} from './terminal/options'
import type { AnalyzeFlags } from './terminal/run-analyze'

const collect = (text: string, previous: string[] = []) => [...previous, text]

export const analyzeCommand = new Command('analyze')
  .description('agreement, system means, tests and correlations from a file of ratings')
  .argument('<ratings>', 'a file with item, rater and score columns (- for standard input), or a bundle')
  .option(
    '--scale <[criterion=]min..max>',
    'the scale of all criteria or of one (repeatable; default: lowest to highest rating)',
    collect,
  )
  .option('--criteria <a,b>', 'for a wide file: the columns that each hold one criterion', commaList)
  .option('--raters <a,b>', 'for a wide file: the columns that each hold one rater', commaList)
  .addOption(
    new Option('--repeated <rule>', 'when a rater rated a text twice (default: refuse)').choices([
      'refuse',
      'first',
      'last',
      'mean',
    ]),
  )
  .option('--system-separator <text>', 'with +, the system a+b is a text that a and b share')
  .option('--metrics <a,b>', 'score the texts, and relate the scores to the ratings', commaList)
  .option('--model <metric=id>', "a metric's checkpoint, by hub name or folder (repeatable)", assignments)
  .option('--option <metric.name=value>', 'another option of a metric (repeatable)', assignments)
  .option('--scores <file>', 'scores made elsewhere: item, system and one column per metric')
  .addOption(
    new Option('--normalize <how>', 'z: z-scores per rater; unit: the scale mapped to 0..1').choices([
      'none',
      'unit',
      'z',
    ]),
  )
  .addOption(
    new Option('--excluded <how>', "whether excluded raters' ratings count (default: omit)").choices([
      'omit',
      'include',
    ]),
  )
  .option('--resamples <n>', 'bootstrap resamples, or 0 for no intervals (default: 1000)', wholeNumber(0))
  .option('--seed <n>', 'the seed of the resampling (default: 1)', wholeNumber(0))
  .option('--all', 'also print every test and every rater')
  .option(
    '--export <folder>',
    'also write the tables (LaTeX, Markdown, CSV, xlsx), the HTML report and the methods paragraph',
  )
  .addOption(langOption())
  .addOption(deviceOption())
  .addOption(columnOption())
  .addOption(encodingOption())
  .addOption(jsonOption())
  .action(async (file: string, flags: AnalyzeFlags, command: Command) => {
    const { runAnalyze } = await import('./terminal/run-analyze')
    // A bundle knows its own language, which the default must not override.
    await runAnalyze(file, {
      ...flags,
      lang: command.getOptionValueSource('lang') === 'default' ? undefined : flags.lang,
    })
  })
