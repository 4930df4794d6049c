/** The language of a BCP 47 tag without its region: `de` for `de-AT`. */
export const baseLanguage = (lang: string): string => lang.split(/[-_]/)[0].toLowerCase()

/** A set from a list of words with spaces between them, which keeps long lists readable. */
export const wordSet = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/))
