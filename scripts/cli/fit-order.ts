import { Command } from 'commander'
import { ORDER_ENCODER } from '@/inference/models/catalog'
import { columnOption, deviceOption, encodingOption, langOption, wholeNumber } from './terminal/options'
import type { FitOrderFlags } from './terminal/run-order'

export const fitOrderCommand = new Command('fit-order')
  .description('fit a sentence-order head on your own texts, for COH, COH-p and reordering')
  .argument('<texts...>', 'files of articles whose sentences are in their true order')
  .requiredOption('--out <file.json>', 'where to write the head')
  .option('--model <id>', 'the frozen encoder, by hub name or folder', ORDER_ENCODER)
  .option('--pairs <n>', 'how many neighbouring sentences to sample', wholeNumber(100), 5000)
  .option('--seed <n>', 'the seed of the sample', wholeNumber(0), 0)
  .addOption(langOption())
  .addOption(deviceOption())
  .addOption(columnOption())
  .addOption(encodingOption())
  .action(async (files: string[], flags: FitOrderFlags) => {
    const { runFitOrder } = await import('./terminal/run-order')
    await runFitOrder(files, flags)
  })
