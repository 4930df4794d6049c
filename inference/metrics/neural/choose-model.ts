import { ParaPanelError } from '@/core/error'
import { modelCatalog } from '../../models/catalog'
import type { ModelDescription, Models } from '../../models/models'
import { splitRevision } from '../../models/revision'
import { baseLanguage } from '../../text/language'

/** A model that knows the language, or why there is none. */
export type Choice = { model: ModelDescription; reason?: undefined } | { model?: undefined; reason: string }

export interface ModelDefaults {
  /** By language. `*` serves the others. */
  byLanguage: Partial<Record<string, string>>
  /** What to name for a language without a default, as in "a GPT-2 model". */
  kind: string
  /** By default model: one to suggest when it cannot be had. It is never used unasked, since its scores differ. */
  smaller?: Partial<Record<string, string>>
}

/** `deu` and `de-AT` are both `de`. Cards and users differ on the two written forms of Norwegian. */
function canonical(tag: string): string {
  const base = baseLanguage(tag)
  const language = /^[a-z]{2,3}$/.test(base) ? baseLanguage(Intl.getCanonicalLocales(base)[0]) : base
  return language === 'nb' || language === 'nn' ? 'no' : language
}

export function languageName(tag: string): string {
  const language = canonical(tag)
  return /^[a-z]{2,3}$/.test(language) ? (new Intl.DisplayNames('en', { type: 'language' }).of(language) ?? tag) : tag
}

/**
 * Why a model with these declared languages cannot read `lang`, if it cannot. One that declares none is trusted,
 * and so is a multilingual one, since such cards list only some of their languages.
 */
export function languageGap(id: string, declared: string[], lang: string): string | undefined {
  const known = declared.map(canonical)
  const named = (language: string) => language === canonical(lang) || language === languageName(lang).toLowerCase()
  if (known.length === 0 || known.includes('multilingual') || known.some(named)) return undefined
  const names = new Intl.ListFormat('en').format(known.slice(0, 5).map(languageName))
  return `The model ${id} knows ${names}${known.length > 5 ? ' and others' : ''}, but not ${languageName(lang)}.`
}

/** The model that the user named, or else the default for the language, provided that it knows the language. */
export async function chooseModel(
  models: Models,
  lang: string,
  named: string,
  defaults: ModelDefaults,
): Promise<Choice> {
  const id = named || (defaults.byLanguage[canonical(lang)] ?? defaults.byLanguage['*'])
  const advice = `Name ${defaults.kind} for ${languageName(lang)} in the option "model".`
  if (!id) return { reason: `There is no default model for ${languageName(lang)}. ${advice}` }

  const { repository } = splitRevision(id)
  const listed =
    modelCatalog.find((entry) => entry.id === repository || entry.id.endsWith(`/${repository}`))?.languages ?? []
  const early = languageGap(id, listed, lang)
  if (early) return { reason: `${early} ${advice}` }
  const model = await models.identify(id).catch((error: unknown) => {
    const smaller = defaults.smaller?.[id]
    if (!smaller || !(error instanceof ParaPanelError)) throw error
    throw new ParaPanelError(error.code, `${error.message} A smaller one is ${smaller}.`)
  })
  const gap = languageGap(model.id, model.languages, lang)
  return gap ? { reason: `${gap} ${advice}` } : { model }
}
