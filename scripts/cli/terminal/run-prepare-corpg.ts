import { existsSync } from 'node:fs'
import path from 'node:path'
import { prepareDataset } from '@/inference/corpg/prepare-dataset'
import type { Sampling } from '@/inference/corpg/sample-documents'
import { chooseSystems, type SystemFlags } from './choose-systems'
import { print, printJson } from './output'
import { startProgress, warn } from './progress'
import { textsOf, type InputFlags } from './texts-of'
import { withModels } from './with-models'

export interface PrepareCorpgFlags extends InputFlags, Sampling, Omit<SystemFlags, 'generator'> {
  out: string
  generator: string
  orderModel?: string
  orderLabel?: string
}

export async function runPrepareCorpg(files: string[], flags: PrepareCorpgFlags): Promise<void> {
  const { out, orderModel = '', orderLabel = '' } = flags
  const [rewriter] = chooseSystems({ ...flags, generator: [flags.generator] })
  const progress = startProgress('Documents')
  const prepared = await withModels(flags.device, (models) =>
    prepareDataset({
      ...flags,
      texts: textsOf(files, flags),
      folder: out,
      rewriter,
      // Training and generation may run in another folder.
      orderModel: orderModel && existsSync(orderModel) ? path.resolve(orderModel) : orderModel,
      orderLabel,
      models,
      onProgress: progress.update,
      onFailure: (sentence, note) => warn(`Left out the document with "${sentence.slice(0, 60)}…". ${note}`),
    }),
  )
  progress.finish()
  if (flags.json) return printJson(prepared)
  const { train, validation, added, sentences, unchanged, seconds } = prepared
  await print(`${out} holds ${train} documents to train on, and ${validation} for validation.`)
  if (added.train > 0) {
    const [rewriting, graph] = [seconds.rewriting / added.train, seconds.graphs / (added.train + added.validation)]
    await print(`A new document took ${rewriting.toFixed(2)} s to rewrite, and ${graph.toFixed(2)} s for its graph.`)
    await print(`Of ${sentences} rewritten sentences, ${unchanged} stayed unchanged.`)
  }
  await print(`Next: parapanel train-corpg ${out} --out MODEL`)
}
