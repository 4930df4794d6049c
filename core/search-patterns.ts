/** How a search works, for the API's descriptions. */
export const SEARCH_RULE =
  'Words that must all be in the source or the output, in any order and any case. Put a phrase in double quotes.'

/** The same, short enough for a search box. */
export const SEARCH_HINT = 'Words or a "phrase"'

const TERM = /["„“”]([^"„“”]+)["„“”]|\S+/g

/** Spells out both cases of every letter, since ILIKE knows no Ü on a database with the C locale. */
function anyCase(word: string): string {
  const either = (char: string) => `(?:${char.toLowerCase()}|${char.toUpperCase()}|${char})`
  return word.replace(/\p{L}|[!-/:-@[-`{-~]/gu, (char) => (/\p{L}/u.test(char) ? either(char) : `\\${char}`))
}

/** A regular expression for each word or quoted phrase of a search. Postgres and JavaScript read them alike. */
export function searchPatterns(search = ''): string[] {
  const terms = [...search.normalize().matchAll(TERM)].map(([word, phrase = word]) => phrase.trim())
  // Postgres's \s depends on the database's locale.
  return [...new Set(terms)].filter(Boolean).map((term) => term.split(/\s+/).map(anyCase).join('[\\s\u00a0\u202f]+'))
}
