import type { Entity } from '../../models/models'
import { periodRules } from '../../text/abbreviations'
import type { TextPair } from '../metric'
import type { Verdict } from './fact'

const { starters } = periodRules('de')
/** Pronouns have a capital only at the start of a sentence. They are a closed class, so a list can hold them all. */
const PRONOUN = new RegExp(
  String.raw`^(?:(?:irgend)?(?:jemand|etwas|ein|welch)|niemand|nichts|jedermann|kein|mein|dein|sein|ihr|unser|eue?r|` +
    String.raw`jed|jen|dies|all|beid|manch|solch|einig|etlich|mehrer|ander|wenig|viel|du|[mds]ich|[md]ir|ih[mn]|uns|euch|` +
    String.raw`we[mn]|wessen|dessen|deren|denen)(?:e[mnrs]?)?$`,
  'i',
)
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
      : starters.has(word.toLowerCase()) || PRONOUN.test(word) || NOUN.test(word) || NO_NOUN.test(word)
  return !words.some(ordinary) && !BEFORE_NOUN.test(text.slice(Math.max(0, start - 40), start))
}

/**
 * Without a dictionary, nothing tells a noun such as "Hilfe" from a name of one word. So such a word counts against a
 * pair only if the other text has an unmatched name too, which may have taken its place.
 */
export function doubtfulNames(pair: TextPair, verdicts: [Verdict[], Verdict[]]): Map<Verdict, string> {
  const unmatched = verdicts.map((own) => own.filter(({ kind, agreement }) => kind === 'name' && agreement < 1))
  return new Map(
    [pair.source, pair.output].flatMap((text, side) =>
      unmatched[side]
        .map((verdict) => [verdict, text.slice(verdict.start, verdict.end)] as const)
        .filter(([, name]) => unmatched[1 - side].length === 0 && /^\p{Lu}\p{Ll}+$/u.test(name)),
    ),
  )
}
