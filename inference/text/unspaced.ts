import { baseLanguage, wordSet } from './language'

// Chinese, Japanese, Thai and some other languages put no spaces between their words.

const LANGUAGES = wordSet('zh cmn yue ja th lo km my bo dz')
const SCRIPTS = ['Han', 'Hiragana', 'Katakana', 'Thai', 'Lao', 'Khmer', 'Myanmar', 'Tibetan']
const LETTER = `[${SCRIPTS.map((script) => `\\p{Script=${script}}`).join('')}ー]`
const LETTERS = new RegExp(LETTER, 'gu')
/** A letter with its vowel and tone marks, or one of the punctuation marks that East Asian text sets without spaces. */
const CHARACTER = new RegExp(`${LETTER}\\p{M}*|(?=\\p{P})[\\u2010-\\u303f\\uff00-\\uffef]`, 'gu')

export const isUnspacedLanguage = (lang: string): boolean => LANGUAGES.has(baseLanguage(lang))

/** Whether most of a text's letters belong to such a language. */
export function isUnspacedText(text: string): boolean {
  const unspaced = text.match(LETTERS)?.length ?? 0
  return unspaced > 0 && 2 * unspaced > (text.match(/\p{L}/gu)?.length ?? 0)
}

/** Why a text's script does not fit its language, as the end of a sentence, if so. A few foreign words do fit. */
export function scriptMisfit(text: string, lang: string): string | undefined {
  if (!isUnspacedLanguage(lang)) {
    if (!isUnspacedText(text)) return undefined
    return `has no spaces between its words, which does not fit the language "${lang}". Give its language, such as zh, ja or th.`
  }
  if (text.search(LETTERS) >= 0 || (text.match(/\p{L}[\p{L}\p{M}]*/gu)?.length ?? 0) < 4) return undefined
  return `is not in the script of the language "${lang}". Give its own language.`
}

/** Whether a score's note holds one of those reasons. */
export const isScriptNote = (note: string): boolean =>
  /(does not fit|is not in the script of) the language "/.test(note)

/** Makes a word of each such character. Numbers and words in other scripts stay whole. */
export const spaceCharacters = (text: string): string => text.replace(CHARACTER, ' $& ')
