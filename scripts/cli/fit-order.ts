import { access, constants, writeFile } from 'node:fs/promises'
import path from 'node:path'
import { Command } from 'commander'
import { ParaPanelError } from '@/core/error'
import { fitOrderHead } from '@/inference/metrics/neural/order/fit-head'
import { ORDER_ENCODER } from '@/inference/models/catalog'
import { isFolder } from '@/inference/onnx/store/names'
import { columnOption, deviceOption, encodingOption, langOption, wholeNumber } from './terminal/options'
import { print } from './terminal/output'
import { startProgress, warn } from './terminal/progress'
import { percent } from './terminal/table'
import { textsOf, type InputFlags } from './terminal/texts-of'
import { withModels } from './terminal/with-models'

export const command = new Command('fit-order')
  .argument('<texts...>', 'files of articles whose sentences are in their true order')
  .requiredOption('--out <file.json>', 'where to write the head')
  .option('--model <id>', 'the frozen encoder, by hub name or folder', ORDER_ENCODER)
  .option('--pairs <n>', 'how many neighbouring sentences to sample', wholeNumber(100), 5000)
  .option('--seed <n>', 'the seed of the sample', wholeNumber(0), 0)
  .addOption(langOption())
  .addOption(deviceOption())
  .addOption(columnOption())
  .addOption(encodingOption())
  .action(runFitOrder)

type FitOrderFlags = InputFlags & { out: string; model: string; pairs: number; seed: number }

/** A fit takes minutes, so a file that cannot be written is refused before it starts. */
async function checkOutput(out: string, inputs: string[]): Promise<void> {
  const refuse = (why: string) => new ParaPanelError('invalid', `Cannot write the head to ${out}: ${why}.`)
  if (!/\.json$/i.test(out) || isFolder(out)) throw refuse('it must be a file whose name ends in .json')
  if (inputs.some((input) => path.resolve(input) === path.resolve(out))) throw refuse('that is an input file')
  await access(path.dirname(out), constants.W_OK).catch(() => Promise.reject(refuse('its folder cannot be written')))
}

async function runFitOrder(files: string[], flags: FitOrderFlags): Promise<void> {
  const { out, lang, pairs, seed } = flags
  await checkOutput(out, files)
  // The head names its encoder, and may be used from another folder.
  const model = isFolder(flags.model) ? path.resolve(flags.model) : flags.model
  const progress = startProgress('Reading sentence pairs')
  const head = await withModels(flags.device, (models) =>
    fitOrderHead({ texts: textsOf(files, flags), model, lang, pairs, seed, models, onProgress: progress.update }),
  )
  progress.finish()
  await writeFile(out, `${JSON.stringify(head)}\n`)
  const { fitted } = head
  if (fitted.validationAccuracy < 0.6)
    warn('This head is little better than chance. Try more pairs, or another encoder.')
  await print(
    `Fitted on ${fitted.pairs} pairs from ${fitted.texts} texts. A trial fit told true from swapped order in ` +
      `${percent(fitted.validationAccuracy)} of the pairs that it had not seen.\n` +
      `Use it with: --model coh=${out} --model coh-p=${out}`,
  )
}
