import { Command } from 'commander'
import { columnOption, deviceOption, encodingOption, jsonOption, langOption, wholeNumber } from './terminal/options'
import type { CheckOrderFlags } from './terminal/run-order'

export const checkOrderCommand = new Command('check-order')
  .description('measure how well the model behind COH tells true from swapped sentences in your texts')
  .argument('<texts...>', 'files of articles that the model was not fitted on')
  .option('--model <head>', 'a file from fit-order, or a sentence-order checkpoint (default: the English head)')
  .option('--label <name>', 'a checkpoint’s label for "in order"')
  .option('--limit <n>', 'read only the first n texts', wholeNumber(1))
  .addOption(langOption())
  .addOption(deviceOption())
  .addOption(columnOption())
  .addOption(encodingOption())
  .addOption(jsonOption())
  .action(async (files: string[], flags: CheckOrderFlags) => {
    const { runCheckOrder } = await import('./terminal/run-order')
    await runCheckOrder(files, flags)
  })
