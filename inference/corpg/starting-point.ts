import { ParaPanelError } from '@/core/error'
import { corpgSettings, readsGraph, type Variant } from '../models/corpg'
import type { Checkpoint } from '../onnx/checkpoint/checkpoint'
import { openCheckpoint } from '../onnx/checkpoint/open-checkpoint'
import type { FetchOptions } from '../onnx/store/fetch-model'
import { locateModel } from '../onnx/store/locate-model'
import type { Preset } from './presets'

interface Wish {
  preset: Preset
  variant: Variant
  base?: string
  from?: string
}

const refuse = (message: string) => new ParaPanelError('invalid', message)

/** Opens the public checkpoint and the model of the stage before, and throws where they do not suit the preset. */
export async function openStartingPoint(
  { preset, variant, ...named }: Wish,
  options: FetchOptions,
): Promise<{ base: Checkpoint; from?: Checkpoint }> {
  const { stage } = preset
  const open = async (name: string) => openCheckpoint(await locateModel(name, options), options)
  if (stage && !readsGraph(variant)) throw refuse(`The variant ${variant} needs the preset t5 or paper.`)
  if (!named.from) {
    const before = stage && { sentences: undefined, order: 'sentences', documents: 'order' }[stage]
    if (before) throw refuse(`The preset ${stage} goes on from a model of the preset ${before}. Name it with --from.`)
    const base = await open(named.base ?? preset.base)
    if (base.base) throw refuse(`${base.id} holds only adapters, so it can be no base. Name it with --from.`)
    return { base }
  }

  if (!stage) throw refuse('--from needs one of the presets sentences, order and documents.')
  if (named.base) throw refuse('A later stage keeps the base of the one before, so leave out --base.')
  const from = await open(named.from)
  if (!from.base) throw refuse(`${from.id} was not trained with one of the presets sentences, order and documents.`)
  const earlier = from.type === 'corpg' ? from.config(corpgSettings).variant : undefined
  if (stage === 'documents' && !earlier) throw refuse(`${from.id} knows no order yet. Train it with the preset order.`)
  if (earlier && earlier !== variant) throw refuse(`${from.id} is of the variant ${earlier}. Name that with --variant.`)
  return { base: from.base, from }
}
