import type { Entity } from '../../models/models'
import { periodRules } from '../../text/abbreviations'

const { starters } = periodRules('de')
const DETERMINER = String.raw`d(?:er|ie|as|en|em|es)|[kms]?ein\p{Ll}{0,2}|(?:ihr|unser|dies|jed|all|viel)\p{Ll}{0,2}|[ai]m|ins|vom|zu[mr]|beim`
/** An article, perhaps with an adjective after it. */
const BEFORE_NOUN = new RegExp(String.raw`(?:^|\P{L})(?:${DETERMINER}) (?:\p{Ll}+e[mnrs]? )?[„"]?$`, 'iu')
const NOUN = /(?:ung|heit|keit|schaft|tion|sion|tät|nis|ismus|tum|ment|lein|enz|anz)(?:e?[ns]|se)?$/
/** Participles and adverbs, which have a capital at the start of a sentence. */
const NO_NOUN = /^Ge\p{Ll}+t$|(?:lich|isch|ig|end|weise|dings|falls|mals)(?:e[mnrs]?)?$/u

/**
 * German gives every noun a capital, so an English tagger takes many for names. This keeps the finds that it is sure of
 * and that German grammar does not show to be ordinary words. Names that take an article, as "die Türkei", are lost.
 */
export function isGermanName(text: string, { start, end, type, probability }: Entity): boolean {
  const words = text.slice(start, end).split(' ')
  if (type === 'MISC' || probability < 0.9) return false
  if (words.length === 1 && /^\p{Lu}{2,}$/u.test(words[0])) return true
  const ordinary = (word: string) =>
    /^\p{Ll}/u.test(word)
      ? !/^(?:van|de|al)$/.test(word)
      : starters.has(word.toLowerCase()) || NOUN.test(word) || NO_NOUN.test(word)
  return !words.some(ordinary) && !BEFORE_NOUN.test(text.slice(Math.max(0, start - 40), start))
}
