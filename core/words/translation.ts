import * as z from 'zod'
import { recordOf, requiredText } from '../fields'
import type { Problem } from '../questions/kind'
import { de } from './de'
import { en } from './en'
import { entryNames, PLACEHOLDER, placeholdersIn, placeholdersOf, plainForm, pluralOf } from './entries'
import type { Entries, Entry, EntryName } from './entries'

export const builtInEntries = { en, de } satisfies Record<string, Entries>

const PLURALS = ['zero', 'one', 'two', 'few', 'many', 'other'] as const

const text = requiredText(1000)
const form = text.optional()
const entry = z.union(
  [text, z.strictObject({ zero: form, one: form, two: form, few: form, many: form, other: text })],
  `Give a text, or texts under the names ${PLURALS.join(', ')}, with at least “other”.`,
)

function isLanguageTag(tag: string): boolean {
  try {
    return new Intl.Locale(tag).language.length <= 3
  } catch {
    return false
  }
}

export const languageTag = z
  .string()
  .trim()
  .max(35)
  .refine(isLanguageTag, 'Give a language tag, such as fr, he or pt-BR.')

export const translationSchema = z.strictObject({
  language: languageTag.describe('Decides the direction of the pages, the plural forms and the digits.'),
  entries: recordOf(entry, 500).describe(
    'By the names of the template. One that is missing stays as `language` has it.',
  ),
})
export type Translation = z.output<typeof translationSchema>

/** The part of a design that says what raters read. */
export interface Spoken {
  language: keyof typeof builtInEntries
  translation?: Translation
}

export const entriesOf = ({ language, translation }: Spoken): Entries => ({
  ...builtInEntries[language],
  ...translation?.entries,
})

const RIGHT_TO_LEFT = ['Adlm', 'Arab', 'Aran', 'Hebr', 'Mand', 'Mend', 'Nkoo', 'Rohg', 'Samr', 'Syrc', 'Thaa', 'Yezi']

export const directionOf = (tag: string): 'ltr' | 'rtl' =>
  RIGHT_TO_LEFT.includes(new Intl.Locale(tag).maximize().script ?? '') ? 'rtl' : 'ltr'

const braced = (names: string[]): string => names.map((name) => `{${name}}`).join(' and ')

/** A plural form may spell its number out, as in “one question”. */
function placeholderProblem(text: string, known: string[], spelledOut?: string): string | undefined {
  const used = placeholdersIn(text)
  const unknown = used.filter((each) => !known.includes(each))
  const lacking = known.filter((each) => !used.includes(each) && each !== spelledOut)
  if (/[{}]/.test(text.replace(PLACEHOLDER, ''))) return 'It has a brace without a partner.'
  if (unknown.length > 0)
    return `It has ${braced(unknown)}, but takes ${known.length > 0 ? `only ${braced(known)}` : 'no placeholder'}.`
  return lacking.length > 0 ? `It lacks ${braced(lacking)}.` : undefined
}

function entryProblem(name: EntryName, given: Entry): string | undefined {
  const [known, plural] = [placeholdersOf(name), pluralOf(name, 'en')]
  if (typeof given === 'string') return placeholderProblem(given, known)
  if (!plural) return 'It counts nothing, so it takes one text and no plural forms.'
  for (const category of PLURALS) {
    const text = given[category]
    const problem = text && placeholderProblem(text, known, category === 'other' ? undefined : plural.by)
    if (problem) return `The form “${category}”${problem.slice('It'.length)}`
  }
  return undefined
}

/** Why a translation cannot be used. Each message names its entry. */
export function translationProblems({ entries }: Translation): Problem[] {
  return Object.entries(entries).flatMap(([name, given]) => {
    const known = entryNames.find((each) => each === name)
    const problem = known ? entryProblem(known, given) : 'The rating pages have no entry of this name.'
    return problem ? { path: ['entries', name], message: `${name}: ${problem}` } : []
  })
}

function categoriesOf(name: EntryName, tag: string): Intl.LDMLPluralRule[] {
  const used = pluralOf(name, tag)?.rules.resolvedOptions().pluralCategories
  return PLURALS.filter((category) => used?.includes(category))
}

/** What a usable translation leaves to be done. A later release may add entries, so none of this is refused. */
export function gapsIn({
  language,
  translation,
}: Required<Spoken>): Record<'missing' | 'unchanged' | 'forms', string[]> {
  const { entries, language: tag } = translation
  const given = entryNames.filter((name) => name in entries)
  // A study may reword a few entries of a built-in language.
  const rewords = new Intl.Locale(tag).language === language
  return {
    missing: rewords ? [] : entryNames.filter((name) => !given.includes(name)),
    unchanged: given.filter(
      (name) => !rewords && plainForm(entries[name]) === plainForm(builtInEntries[language][name]),
    ),
    forms: given.flatMap((name) => {
      const own = entries[name]
      const lacking = typeof own === 'string' ? [] : categoriesOf(name, tag).filter((category) => !own[category])
      return lacking.length > 0 ? `${name} (${lacking.join(', ')})` : []
    }),
  }
}

/** Every entry, to be translated into `tag`: as the study has it so far, or else built in, with that language's plural forms. */
export function templateFor(tag: string, { language, translation }: Spoken): Translation {
  function start(name: EntryName): Entry {
    const builtIn: Entry = builtInEntries[language][name]
    if (typeof en[name] === 'string' || new Intl.Locale(tag).language === language) return builtIn
    const forms = categoriesOf(name, tag).map((category) => [category, plainForm(builtIn)])
    return forms.length > 1 ? (Object.fromEntries(forms) as Entry) : plainForm(builtIn)
  }
  const own = translation?.language === tag ? translation.entries : {}
  return { language: tag, entries: Object.fromEntries(entryNames.map((name) => [name, own[name] ?? start(name)])) }
}
