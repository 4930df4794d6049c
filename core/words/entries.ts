import { en } from './en'

export type EntryName = keyof typeof en

/** A text, or one for each plural category of a language, of which `other` serves where the right one is missing. */
export type Entry = string | ({ other: string } & Partial<Record<Intl.LDMLPluralRule, string>>)

export type Entries = Record<EntryName, Entry>

export const entryNames = Object.keys(en) as EntryName[]

export const PLACEHOLDER = /\{([^{}]*)\}/g

export const placeholdersIn = (text: string): string[] => [...text.matchAll(PLACEHOLDER)].map(([, name]) => name)

export const plainForm = (entry: Entry): string => (typeof entry === 'string' ? entry : entry.other)

export const placeholdersOf = (name: EntryName): string[] => placeholdersIn(plainForm(en[name]))

/** The placeholder whose value chooses among an entry's forms, with the rules by which it does. */
export function pluralOf(name: EntryName, language: string): { by: string; rules: Intl.PluralRules } | undefined {
  const by = placeholdersOf(name).find((each) => each === 'count' || each === 'rank')
  if (!by) return undefined
  return { by, rules: new Intl.PluralRules([language, 'en'], { type: by === 'rank' ? 'ordinal' : 'cardinal' }) }
}
