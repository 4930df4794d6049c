import type { FactLanguage } from '../facts/lexicon'

const anyOf = (words: string) => new RegExp(`(?<!\\p{L})(?:${words.trim().split(/\s+/).join('|')})(?!\\p{L})`, 'iu')

/** `plain` words mark a statement as someone's. `loose` ones may do so, which is enough to stand in for a plain one. */
const WORDS = {
  en: {
    plain:
      anyOf(String.raw`said says reveal(?:s|ed)\sthat according\sto told claim(?:s|ed)\sthat stated report(?:ed|s)\sthat reportedly
      alleged(?:ly)? announced\sthat believes?\sthat argue[sd] insist(?:s|ed) wrote\sthat (?:claimed|reported|wrote)(?=\.)`),
    loose: anyOf(
      String.raw`say(?:ing)? tell\w* (?:claim|state|report|announc|believ|argu|insist|writ|declar|not|add|explain|
      confirm|mention|comment|remark|suggest|warn|stress|emphasi|assert|admit|reveal|indicat|show|inform|quot|cit|ask|
      estimat|think|sp[eo]ak?|opin|express|point|respond|repl|answer|alleg|describ|call|promis|predict|assur|maintain|
      reiterat|observ|acknowledg|conclud)(?:e|s|es|ed|ing|ment|ments|ion|ied|[sz]e[sd]?|ten|n)? wrote spoke thought per view words
      sources? based apparently supposedly`.replace(/\|\s+/g, '|'),
    ),
  },
  de: {
    plain: anyOf(
      String.raw`sagt(?:en?)? laut zufolge nach\sAngaben erklärte[n]? behauptete[n]? berichtete[n]? angeblich`,
    ),
    loose: anyOf(
      String.raw`\p{L}*(?:sag|erklär|behaupt|bericht|meld|äußer|äusser|beton|kündig|teil|bestätig|schreib|schrieb|
      merk|inform|sprach|sprech|angab|erzähl|erläuter|warn|meinung|meint|ansicht|aussage|auskunft|wort|laut|quelle)\p{L}*
      so gemäß heißt hieß sei seien habe soll(?:en)? gab(?:en)? fügte offenbar`.replace(/\|\s+/g, '|'),
    ),
  },
}

/** The word by which `text` gives a statement as someone's, if `other` has nothing of the kind. */
export function loneAttribution(text: string, other: string, lang: FactLanguage): string | undefined {
  const { plain, loose } = WORDS[lang]
  return plain.test(other) || loose.test(other) ? undefined : plain.exec(text)?.[0]
}
