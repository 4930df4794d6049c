import { ParaPanelError } from '@/core/error'
import type { Entity, ModelIdentity, Models } from '../../models/models'
import { splitRevision } from '../../models/revision'
import { baseLanguage } from '../../text/language'
import { chooseModel, languageName } from '../neural/choose-model'
import { isGermanName } from './german-names'

const ENGLISH = 'dslim/bert-base-NER'
const MULTILINGUAL = 'Davlan/bert-base-multilingual-cased-ner-hrl'
const defaults = { byLanguage: { en: ENGLISH, de: MULTILINGUAL }, kind: 'a named-entity model' }

/** The default model for English or German. */
export const nameModel = (lang: string): string => (baseLanguage(lang) === 'de' ? MULTILINGUAL : ENGLISH)

export interface NameTagger {
  reason?: undefined
  signature: { model: ModelIdentity | 'none'; standIn?: true }
  /** What every score must say about this tagger. */
  caveat?: string
  /** Each text's names. A text that occurs twice is read once. */
  tag(texts: string[]): Promise<Map<string, Entity[]>>
}

function tagger(models: Models, model: ModelIdentity, keep: typeof isGermanName = () => true): NameTagger {
  return {
    signature: { model },
    async tag(texts) {
      const distinct = [...new Set(texts)]
      const found = await (await models.entityTagger(model.id)).entities(distinct)
      return new Map(distinct.map((text, at) => [text, found[at].filter((entity) => keep(text, entity))]))
    },
  }
}

async function standIn(models: Models, lang: string, name = ENGLISH): Promise<NameTagger> {
  const model = await models.identify(name)
  return {
    ...tagger(models, model, isGermanName),
    signature: { model, standIn: true },
    caveat: `Names were found by an English model, in place of one for ${languageName(lang)}.`,
  }
}

/** So that one run does not ask the hub again for each batch, or change its model midway. */
const withoutMultilingual = new WeakSet<Models>()

/**
 * The named model, or the language's default. Numbers, dates and negation need no model, so German is still scored
 * when its model cannot be had: the English one stands in, and both the signature and the notes say so.
 */
export async function findNameTagger(
  models: Models,
  lang: string,
  named: string,
): Promise<NameTagger | { reason: string }> {
  if (named === 'none') return { signature: { model: 'none' }, tag: async () => new Map() }
  const german = baseLanguage(lang) === 'de'
  if (german && splitRevision(named).repository === ENGLISH) return standIn(models, lang, named)
  if (german && !named && withoutMultilingual.has(models)) return standIn(models, lang)
  try {
    const { model, reason } = await chooseModel(models, lang, named, defaults)
    return model ? tagger(models, model) : { reason }
  } catch (error) {
    if (!german || named || !(error instanceof ParaPanelError) || error.code === 'invalid') throw error
    const fallback = await standIn(models, lang)
    withoutMultilingual.add(models)
    return fallback
  }
}
