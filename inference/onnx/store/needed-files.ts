import { ParaPanelError } from '@/core/error'
import type { HubFile } from './hub'

const SETTINGS = new RegExp(
  '^(config|generation_config|tokenizer|tokenizer_config|special_tokens_map|added_tokens|modules|sentence_bert_config' +
    '|config_sentence_transformers|\\d+_(Pooling|Dense)/config)\\.json$',
)
const TEMPLATE = /^chat_template\.jinja$/
const VOCABULARY = /^(vocab\.txt|vocab\.json|merges\.txt|source\.spm|spiece\.model|sentencepiece\.bpe\.model)$/
const SAFETENSORS = /^(\d+_Dense\/)?model(-\d+-of-\d+)?\.safetensors(\.index\.json)?$/
const PICKLES = /^(\d+_Dense\/)?pytorch_model(-\d+-of-\d+)?\.bin(\.index\.json)?$/

/** Whether a file of a checkpoint has any bearing on its results. */
export const isModelFile = (path: string): boolean =>
  [SETTINGS, TEMPLATE, VOCABULARY, SAFETENSORS, PICKLES].some((kind) => kind.test(path))

/**
 * The files to download. A repository often holds the same weights for five frameworks, and one copy is enough.
 * These patterns are also what keeps a path from the hub inside the model's folder.
 */
export function neededFiles(id: string, files: HubFile[]): HubFile[] {
  const matching = (kind: RegExp) => files.filter(({ path }) => kind.test(path))
  const has = (name: string) => files.some(({ path }) => path === name)
  const folderOf = ({ path }: HubFile) => path.slice(0, path.lastIndexOf('/') + 1)

  const safetensors = matching(SAFETENSORS)
  const pickles = matching(PICKLES).filter((file) => !safetensors.some((other) => folderOf(other) === folderOf(file)))
  const weights = [...safetensors, ...pickles]
  if (!has('config.json') || !weights.some((file) => folderOf(file) === '')) {
    throw new ParaPanelError(
      'invalid',
      `${id} is not a transformers checkpoint: it needs config.json, and model.safetensors or pytorch_model.bin.`,
    )
  }
  return [
    ...matching(SETTINGS),
    ...matching(TEMPLATE),
    ...(has('tokenizer.json') ? [] : matching(VOCABULARY)),
    ...weights,
  ]
}
