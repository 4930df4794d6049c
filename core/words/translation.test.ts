import { describe, expect, it } from 'vitest'
import { de } from './de'
import { en } from './en'
import { entryNames } from './entries'
import { readTranslation } from './read-translation'
import { directionOf, gapsIn, templateFor, translationProblems } from './translation'

const read = (file: unknown) => readTranslation(Buffer.from(JSON.stringify(file)))

it.each([
  ['en', en],
  ['de', de],
] as const)('the built-in %s has every placeholder right', (language, entries) => {
  expect(translationProblems({ language, entries })).toEqual([])
})

it.each(
  Object.entries({
    ar: 'rtl',
    'fa-IR': 'rtl',
    he: 'rtl',
    ur: 'rtl',
    ckb: 'rtl',
    'az-Arab': 'rtl',
    az: 'ltr',
    ja: 'ltr',
    qaa: 'ltr',
  }),
)('%s is written %s', (tag, direction) => expect(directionOf(tag)).toBe(direction))

describe('a template', () => {
  it.each([
    ['ar', ['zero', 'one', 'two', 'few', 'many', 'other']],
    ['pl', ['one', 'few', 'many', 'other']],
  ])('for %s has that language’s plural forms, and is taken back as it is', (tag, forms) => {
    const template = templateFor(tag, { language: 'en' })
    expect(Object.keys(template.entries.unanswered)).toEqual(forms)
    expect(read(template)).toEqual({ translation: template, problems: [] })
    expect(gapsIn({ language: 'en', translation: template })).toEqual({ missing: [], unchanged: entryNames, forms: [] })
  })

  it('keeps what is translated already, and starts the rest from the built-in language', () => {
    const translation = { language: 'ja', entries: { submit: '送信' } }
    const { entries } = templateFor('ja', { language: 'de', translation })
    expect(entries).toMatchObject({ submit: '送信', skip: de.skip, unanswered: '{count} Fragen sind noch offen.' })
  })
})

describe('a file', () => {
  const file = { language: 'he', entries: { submit: 'שליחה' } }
  const text = `\ufeff${JSON.stringify(file, null, 2).replaceAll('\n', '\r\n')}`

  it.each(['utf8', 'utf16le'] as const)('is read as Windows saves it, in %s', (encoding) => {
    expect(readTranslation(Buffer.from(text, encoding)).translation).toEqual(file)
  })

  it.each([
    [Buffer.from('{"language": "fr", "entries": {"edit": "Éditer"}}', 'latin1'), 'not UTF-8'],
    [Buffer.from('{"language": "fr", "entries": {},}'), 'not JSON'],
    [Buffer.from('{"submit": "Envoyer"}'), 'no “entries”'],
    [Buffer.from('{"language": "French", "entries": {}}'), 'language: Give a language tag'],
    [Buffer.from('{"language": "fr", "entries": {"submit": " "}}'), 'submit: Fill this in'],
    [Buffer.from('{"language": "fr", "entries": {"unanswered": {"one": "Une"}}}'), 'unanswered: Give a text'],
    [Buffer.alloc(1_000_001, ' '), '1 MB at most'],
  ])('is refused with the cause (%#)', (bytes, cause) => {
    expect(readTranslation(bytes)).toEqual({ problems: [expect.stringContaining(cause)] })
  })

  it('has every unknown entry and broken placeholder named', () => {
    const entries = {
      sumbit: 'Envoyer',
      version: 'Version {lettre}',
      practice: 'Exercice {number}',
      done: '{count faits',
      skip: { other: 'Passer' },
      unanswered: { one: 'Une question', other: 'Des questions' },
      decimalRange: { one: 'De {min} à {max}, une décimale', other: 'De {min} à {max}, {count} décimales' },
    }
    expect(read({ language: 'fr', entries }).problems).toEqual([
      'sumbit: The rating pages have no entry of this name.',
      'version: It has {lettre}, but takes only {letter}.',
      'practice: It lacks {total}.',
      'done: It has a brace without a partner.',
      'skip: It counts nothing, so it takes one text and no plural forms.',
      'unanswered: The form “other” lacks {count}.',
    ])
  })

  it('has its missing entries and plural forms named, unless it only rewords the built-in language', () => {
    const entries = { unanswered: { one: 'Jedno pytanie', other: '{count} pytania' } }
    const { missing, forms } = gapsIn({ language: 'en', translation: { language: 'pl', entries } })
    expect([missing, forms]).toEqual([entryNames.filter((name) => name !== 'unanswered'), ['unanswered (few, many)']])
    expect(gapsIn({ language: 'en', translation: { language: 'en-GB', entries } }).missing).toEqual([])
  })
})
