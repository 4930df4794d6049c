import { Command, Option } from 'commander'
import {
  assignments,
  columnOption,
  commaList,
  deviceOption,
  encodingOption,
  jsonOption,
  langOption,
} from './terminal/options'
import type { ScoreFlags } from './terminal/run-score'

export const scoreCommand = new Command('score')
  .description('score pairs of a source and an output with automatic metrics')
  .argument(
    '<pairs...>',
    'a file with source and output columns (- for standard input), or with --source, output files',
  )
  .option(
    '--metrics <a,b>',
    'as listed by `parapanel metrics` (default: those that need no model or server)',
    commaList,
  )
  .option('--model <metric=id>', "a metric's checkpoint, by hub name or folder (repeatable)", assignments)
  .option('--option <metric.name=value>', 'another option of a metric (repeatable)', assignments)
  .option('--source <file>', 'sources, one a line; each argument then holds the outputs of one system, line by line')
  .option('--lower-tokenized', 'score lower-cased, tokenised text, as the document-paraphrase paper does')
  .option('--pairs', 'list every pair in the table (default: only for up to 20 pairs)')
  .addOption(langOption())
  .addOption(deviceOption())
  .addOption(columnOption())
  .addOption(encodingOption())
  .addOption(jsonOption())
  .addOption(new Option('--csv', 'print one row per pair, which `analyze --scores` reads').conflicts('json'))
  .action(async (files: string[], flags: ScoreFlags) => {
    const { runScore } = await import('./terminal/run-score')
    await runScore(files, flags)
  })
