import { baseLanguage, wordSet } from '../../text/language'
import { plainWords } from '../../text/normalize'

const OPENERS: Record<string, ReadonlySet<string>> = {
  en: wordSet(`he she they it his her their its this that these those both such another
    but and or so yet however instead also then still meanwhile moreover furthermore nevertheless therefore thus`),
  de: wordSet(`er sie ihr ihre ihm ihnen sein seine dies diese dieser dieses beide aber und oder doch denn auch
    dabei damit dafür dagegen daher danach dann daraufhin darin darum davon dazu dennoch deshalb außerdem zudem`),
}

/** Whether a sentence opens with a pronoun or a connective, and so needs the sentence that stood before it. */
export const leansBack = (sentence: string, lang: string): boolean =>
  OPENERS[baseLanguage(lang)]?.has(plainWords(sentence)[0]) ?? false
