import { Command } from 'commander'
import { ParaPanelError } from '@/core/error'
import { seededRandom } from '@/core/random'
import { checkOrder, type OrderCheck } from '@/inference/metrics/neural/order/check-order'
import { findOrderModel } from '@/inference/metrics/neural/order/order-model'
import { formatSignature } from '@/inference/signature'
import { bootstrap } from '@/lib/stats/bootstrap'
import { columnOption, deviceOption, encodingOption, jsonOption, langOption, wholeNumber } from './terminal/options'
import { print, printJson } from './terminal/output'
import { startProgress } from './terminal/progress'
import { formatTable, percent } from './terminal/table'
import { textsOf, type InputFlags } from './terminal/texts-of'
import { withModels } from './terminal/with-models'

export const command = new Command('check-order')
  .argument('<texts...>', 'files of articles that the model was not fitted on')
  .option('--model <head>', 'a file from fit-order, or a sentence-order checkpoint (default: the English head)')
  .option('--label <name>', 'a checkpoint’s label for "in order"')
  .option('--limit <n>', 'read only the first n texts', wholeNumber(1))
  .addOption(langOption())
  .addOption(deviceOption())
  .addOption(columnOption())
  .addOption(encodingOption())
  .addOption(jsonOption())
  .action(runCheckOrder)

type CheckOrderFlags = InputFlags & { model?: string; label?: string; limit?: number }

function accuracyOf({ texts }: OrderCheck) {
  const total = (weights: ArrayLike<number>, field: 'pairs' | 'correct') =>
    texts.reduce((sum, text, i) => sum + weights[i] * text[field], 0)
  const resampling = { resamples: 1000, random: () => seededRandom('order') }
  const [estimate] = bootstrap(texts.length, resampling, (w) => [total(w, 'correct') / total(w, 'pairs')])
  const n = texts.reduce((sum, { pairs }) => sum + pairs, 0)
  const value = texts.reduce((sum, { correct }) => sum + correct, 0) / n
  return { value, ci: ('ci' in estimate && estimate.ci) || null, n }
}

async function runCheckOrder(files: string[], flags: CheckOrderFlags): Promise<void> {
  const texts: string[] = []
  for await (const text of textsOf(files, flags)) if (texts.push(text) === flags.limit) break
  const progress = startProgress('Checking texts', texts.length)
  const { signature, check } = await withModels(flags.device, async (models) => {
    const found = await findOrderModel(models, flags.lang, flags.model, flags.label)
    if ('reason' in found) throw new ParaPanelError('invalid', found.reason)
    const check = await checkOrder(await found.load(), texts, flags.lang, progress.update)
    return { signature: formatSignature('order', 1, found.signature), check }
  })
  progress.finish()

  const accuracy = accuracyOf(check)
  const { n, ...byOrder } = check.documents
  const documents = Object.entries(byOrder).map(([order, [coh, cohP]]) => ({ order, n, coh, 'coh-p': cohP }))
  if (flags.json) return printJson({ signature, accuracy, documents })
  const interval = accuracy.ci ? ` (95% interval ${accuracy.ci.map(percent).join(' to ')})` : ''
  const table = formatTable(documents, [
    { header: 'five-sentence documents', value: (row) => row.order },
    { header: 'n', value: (row) => row.n },
    { header: 'COH', value: (row) => row.coh, digits: 1 },
    { header: 'COH-p', value: (row) => row['coh-p'], digits: 1 },
  ])
  await print(`True order beat swapped in ${percent(accuracy.value)} of ${accuracy.n} neighbours${interval}.`)
  await print(`\n${table}\n\n${signature}`)
}
