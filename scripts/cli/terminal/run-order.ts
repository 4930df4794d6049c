import { access, constants, writeFile } from 'node:fs/promises'
import path from 'node:path'
import { ParaPanelError } from '@/core/error'
import { seededRandom } from '@/core/random'
import { checkOrder, type OrderCheck } from '@/inference/metrics/neural/order/check-order'
import { fitOrderHead } from '@/inference/metrics/neural/order/fit-head'
import { findOrderModel } from '@/inference/metrics/neural/order/order-model'
import { isFolder } from '@/inference/onnx/store/names'
import { formatSignature } from '@/inference/signature'
import { bootstrap } from '@/lib/stats/bootstrap'
import { print, printJson } from './output'
import { startProgress, warn } from './progress'
import { formatTable } from './table'
import { textsOf, type InputFlags } from './texts-of'
import { withModels } from './with-models'

export type FitOrderFlags = InputFlags & { out: string; model: string; pairs: number; seed: number }
export type CheckOrderFlags = InputFlags & { model?: string; label?: string; limit?: number }

const percent = (share: number) => `${(100 * share).toFixed(1)}%`

/** A fit takes minutes, so a file that cannot be written is refused before it starts. */
async function checkOutput(out: string, inputs: string[]): Promise<void> {
  const refuse = (why: string) => new ParaPanelError('invalid', `Cannot write the head to ${out}: ${why}.`)
  if (!/\.json$/i.test(out) || isFolder(out)) throw refuse('it must be a file whose name ends in .json')
  if (inputs.some((input) => path.resolve(input) === path.resolve(out))) throw refuse('that is an input file')
  await access(path.dirname(out), constants.W_OK).catch(() => Promise.reject(refuse('its folder cannot be written')))
}

export async function runFitOrder(files: string[], flags: FitOrderFlags): Promise<void> {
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

function accuracyOf({ texts }: OrderCheck) {
  const total = (weights: ArrayLike<number>, field: 'pairs' | 'correct') =>
    texts.reduce((sum, text, i) => sum + weights[i] * text[field], 0)
  const resampling = { resamples: 1000, random: () => seededRandom('order') }
  const [estimate] = bootstrap(texts.length, resampling, (w) => [total(w, 'correct') / total(w, 'pairs')])
  const n = texts.reduce((sum, { pairs }) => sum + pairs, 0)
  const value = texts.reduce((sum, { correct }) => sum + correct, 0) / n
  return { value, ci: ('ci' in estimate && estimate.ci) || null, n }
}

export async function runCheckOrder(files: string[], flags: CheckOrderFlags): Promise<void> {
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
