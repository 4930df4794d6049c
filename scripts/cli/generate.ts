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
import type { GenerateFlags } from './terminal/run-generate'

export const generateCommand = new Command('generate')
  .description('paraphrase texts')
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
  .action(async (file: string, flags: GenerateFlags) => {
    const { runGenerate } = await import('./terminal/run-generate')
    await runGenerate(file, flags)
  })
