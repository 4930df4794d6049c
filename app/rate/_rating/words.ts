import type { en } from '@/core/words/en'
import { entryNames, PLACEHOLDER, placeholdersOf, plainForm, pluralOf } from '@/core/words/entries'
import type { Entries, EntryName } from '@/core/words/entries'
import { builtInEntries, directionOf, entriesOf, type Spoken } from '@/core/words/translation'

export type { Spoken }

/** What raters call the output at a place on a side-by-side screen. */
export const letterAt = (index: number): string => (index < 26 ? String.fromCharCode(65 + index) : String(index + 1))

type Placeholders<Text> = Text extends { other: infer Form }
  ? Placeholders<Form>
  : Text extends `${string}{${infer Name}}${infer Rest}`
    ? Name | Placeholders<Rest>
    : never

type Said<Names extends string> = [Names] extends [never] ? string : (values: Record<Names, string | number>) => string

/** An entry without placeholders is a text, and one with them a function of their values. */
export type Words = { [Name in EntryName]: Said<Placeholders<(typeof en)[Name]>> } & {
  lang: string
  dir: 'ltr' | 'rtl'
  /** In the language's own digits. */
  numeral: (number: number) => string
}

function prepare(lang: string, entries: Entries): Words {
  // Raters copy numbers from these texts into boxes that take no separator of thousands.
  const { format: numeral } = new Intl.NumberFormat([lang, 'en'], { useGrouping: false, maximumFractionDigits: 10 })
  function say(name: EntryName, values: Record<string, string | number>): string {
    const [entry, plural] = [entries[name], pluralOf(name, lang)]
    const form = plural && typeof entry === 'object' && entry[plural.rules.select(Number(values[plural.by]))]
    return (form || plainForm(entry)).replace(PLACEHOLDER, (_, key: string) => {
      const value = values[key]
      return typeof value === 'number' ? numeral(value) : value
    })
  }
  const said = entryNames.map((name) => [
    name,
    placeholdersOf(name).length > 0 ? say.bind(null, name) : plainForm(entries[name]),
  ])
  return { ...Object.fromEntries(said), lang, dir: directionOf(lang), numeral } as Words
}

const prepared = new WeakMap<object, Words>()

export function wordsOf(spoken: Spoken): Words {
  const { language, translation } = spoken
  // The designer may change the language under a translation, but then makes a new copy of the whole design.
  const key = translation ?? builtInEntries[language]
  const words = prepared.get(key) ?? prepare(translation?.language ?? language, entriesOf(spoken))
  prepared.set(key, words)
  return words
}
