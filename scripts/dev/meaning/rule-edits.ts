import { plainWords } from '@/inference/text/normalize'

/** Spoils a faithful text, or gives nothing where the rule does not apply. `turn` varies the edit. */
export type Edit = (text: string, turn: number) => string | undefined

const SPEAKER_FIRST =
  /^(?:According to [^,]{3,40},|(?:[\p{L}.]+ ){1,5}(?:said|claimed|believes|stated) that) (\p{Ll}.{30,})$/u
const SPEAKER_LAST = /^(.{30,}), (?:according to [^,]{3,40}|(?:[\p{L}.]+ ){1,4}(?:said|claimed|wrote|reported))\.$/u

const dropAttribution: Edit = (text) => {
  const claim = SPEAKER_FIRST.exec(text)?.[1] ?? SPEAKER_LAST.exec(text)?.[1].concat('.')
  return claim && claim[0].toUpperCase() + claim.slice(1)
}

const INVENTIONS = [
  ' for the first time in years.',
  ', which surprised many observers.',
  ' despite strong protests.',
  ' because of a lack of money.',
  ' after a long dispute.',
  ', as happened last winter.',
  ' with help from the government.',
]

const inventFact: Edit = (text, turn) =>
  /\p{L}\.$/u.test(text) ? text.slice(0, -1) + INVENTIONS[turn % INVENTIONS.length] : undefined

const NAME = String.raw`(?!(?:The|It|He|She|They|We|This|That|You|As|Who)\b)\p{Lu}\p{Ll}+(?: \p{Lu}\p{Ll}+)*`
const VERB = String.raw`(?:ha[sd] )?\p{Ll}{3,}ed|beat|told|will \p{Ll}+`
/** A subject, its verb, and an object of the same sort: two names, or two nouns with "the". */
const TWO_ROLES = [
  new RegExp(
    String.raw`(?<=^|, |that )(${NAME})( (?:${VERB})(?: to| with| by| against| from)? )(${NAME})(?=[ ,.])`,
    'u',
  ),
  new RegExp(
    String.raw`(?<=^The |, the |that the )(\p{Ll}+)( (?:${VERB}) the )(\p{Ll}+)(?=[,.]| (?:to|in|on|for|with|that|of) )`,
    'u',
  ),
]

const swapRoles: Edit = (text) => {
  const pattern = TWO_ROLES.find((each) => each.test(text))
  return pattern && text.replace(pattern, '$3$2$1')
}

export const RULE_EDITS = { attribution: dropAttribution, invention: inventFact, roles: swapRoles }

/** Two translations that share most of their words, and differ in some, are taken to say the same. */
export function looksFaithful(source: string, output: string): boolean {
  const [first, second] = [source, output].map((text) => new Set(plainWords(text)))
  const shared = [...first].filter((word) => second.has(word)).length / Math.max(first.size, second.size)
  return shared >= 0.6 && shared <= 0.85
}

const replacing =
  (pattern: RegExp, by: string): Edit =>
  (text) =>
    pattern.test(text) ? text.replace(pattern, by) : undefined

export const GERMAN_EDITS = {
  attribution: replacing(/^„?([^„“"]{25,})[“"]?, (?:sagte|so|erklärte) [^,]{2,30}\.$/u, '$1.'),
  invention: replacing(/(?<=^[^„“"]*\p{L})\.$/u, ', was viele Beobachter überraschte.'),
  negation: replacing(/ nicht(?! nur)(?= \p{Ll})/u, ''),
}
