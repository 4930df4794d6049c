import { statSync } from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { ParaPanelError } from '@/core/error'
import { splitRevision } from '../../models/revision'

const HUB_NAME = /^(?!.*(--|\.\.))(\w[\w.-]{0,95}\/)?\w[\w.-]{0,95}$/

/** The hub's old names without an owner, which papers still cite. Resolving them saves a second download. */
const OWNERS: [RegExp, string][] = [
  [/^(xlm-)?roberta-(base|large)(-mnli)?$/, 'FacebookAI'],
  [/^bert-(base|large)-/, 'google-bert'],
  [/^distil(bert-base-|gpt2$|roberta-base$)/, 'distilbert'],
  [/^gpt2(-medium|-large|-xl)?$/, 'openai-community'],
  [/^albert-\w+-v[12]$/, 'albert'],
  [/^t5-(small|base|large|3b|11b)$/, 'google-t5'],
]

export function isFolder(name: string): boolean {
  try {
    return statSync(name).isDirectory()
  } catch {
    return false
  }
}

/** A model's full name on the hub. A revision after it is cut to the length that signatures cite. */
export function hubName(name: string): string {
  const { repository, revision } = splitRevision(name)
  if (!HUB_NAME.test(repository)) {
    throw new ParaPanelError(
      'invalid',
      `The model "${name}" is neither a folder nor a hub name such as owner/name or owner/name@commit.`,
    )
  }
  const owner = name.includes('/') ? undefined : OWNERS.find(([pattern]) => pattern.test(repository))?.[1]
  return (owner ? `${owner}/` : '') + repository + (revision ? `@${revision.slice(0, 12)}` : '')
}

/** Where downloaded models are kept. */
export function modelsFolder(): string {
  const { PARAPANEL_MODELS, XDG_CACHE_HOME, LOCALAPPDATA } = process.env
  if (PARAPANEL_MODELS) return path.resolve(PARAPANEL_MODELS)
  const cache = XDG_CACHE_HOME || LOCALAPPDATA || path.join(os.homedir(), '.cache')
  return path.join(cache, 'parapanel', 'models')
}

export const storedFolder = (id: string): string => path.join(modelsFolder(), hubName(id).replace('/', '--'))
