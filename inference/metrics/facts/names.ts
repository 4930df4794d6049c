import type { Entity } from '../../models/models'
import { wordSet } from '../../text/language'
import { editDistance } from '../lexical/alignments'
import { overlap, type Token, type Verdict } from './fact'
import { numbered } from './lexicon'

/** Words inside a name that do not tell it from another. */
const FILLERS =
  wordSet(`the of and for in on at de del la le al el van von der die das den dem des und für fur s mr mrs ms dr
  prof sir herr herrn frau jr st inc corp co ltd plc ag gmbh`)

/** Countries and regions whose names and adjectives share too few letters to be recognised by spelling. */
const SAME_PLACE = new Map(
  numbered(`us usa america american amerika amerikanisch amerikaner states staaten,
    uk britain british briton kingdom grossbritannien britisch brite konigreich, france french frankreich franzosisch franzose,
    netherlands dutch holland niederlande niederlandisch, switzerland swiss, wales welsh walisisch waliser, spain spanish,
    poland polish pole polen polnisch, denmark danish dane danemark danisch, ireland irish irland irisch, greece greek,
    scotland scottish scot, norway norwegian, philippines filipino, eu europe european europa europaisch, un uno nations nationen,
    myanmar burma, beijing peking`),
)

/** Without case, accents and dots. */
const fold = (word: string) =>
  word
    .toLowerCase()
    .replaceAll('ß', 'ss')
    .normalize('NFD')
    .replace(/[^\p{L}\p{N}]/gu, '')
const placeOf = (word: string) => SAME_PLACE.get(word) ?? SAME_PLACE.get(word.replace(/(?:e[mnrs]?|s|n)$/, ''))
const codes = (word: string) => Array.from(word, (letter) => letter.charCodeAt(0))
/** What turns a name into its adjective, its people or another case. */
const ENDING = /(?:i?ans?|ese|ish|i|i?a|e|y|o|s|(?:es|ian|an)?isch(?:e[mnrs]?)?|(?:an)?er(?:n|in|innen)?|i?en|land|ey)$/

/** Whether two folded words are forms of one name: inflected, compounded, or transcribed a little differently. */
function sameWord(a: string, b: string, compounds: boolean): boolean {
  if (a === b || a === `${b}s` || b === `${a}s` || (placeOf(a) ?? -1) === placeOf(b)) return true
  const [shorter, longer] = a.length < b.length ? [a, b] : [b, a]
  if (shorter.length < 4) return false
  if ([a, a.replace(ENDING, '')].some((stem) => stem.length > 3 && (stem === b || stem === b.replace(ENDING, ''))))
    return true
  if (compounds && longer.includes(shorter)) return true
  const allowed = shorter.length < 6 ? 0 : shorter.length < 10 ? 1 : 2
  return a[0] === b[0] && longer.length - shorter.length <= allowed && editDistance(codes(a), codes(b)) <= allowed
}

interface Side {
  names: (Entity & { words: string[]; short: boolean })[]
  words: string[]
  /** The first letters of all capitalised words, in which an acronym can be looked up. */
  initials: string
  acronyms: string[]
}

const isAcronym = (text: string) => /^(?:\p{Lu}\.?){2,6}s?$/u.test(text)

function describe(tokens: Token[], entities: Entity[]): Side {
  // The pronoun "us" is no country.
  const words = tokens.filter(({ text }) => /^\p{L}/u.test(text) && text !== 'us' && !FILLERS.has(fold(text)))
  const names = entities.map((entity) => {
    const own = words.filter((token) => overlap(token, entity))
    const span = { start: Math.min(entity.start, own[0]?.start), end: Math.max(entity.end, own.at(-1)?.end ?? 0) }
    return {
      ...entity,
      ...span,
      words: own.map(({ text }) => fold(text)),
      short: own.length === 1 && isAcronym(own[0].text),
    }
  })
  return {
    names: names.filter(
      (name, at) => name.words.some((word) => word.length > 1) && name.start !== names[at - 1]?.start,
    ),
    words: [...new Set(words.map(({ text }) => fold(text)))],
    initials: words.map(({ text, lower }) => (text[0] === lower[0] ? ' ' : fold(text)[0])).join(''),
    acronyms: words.filter(({ text }) => isAcronym(text)).map(({ text }) => fold(text.replace(/s$/, ''))),
  }
}

function judge(own: Side, other: Side, compounds: boolean): Verdict[] {
  const inText = (word: string, { words }: Side) =>
    words.some(
      (each, at) =>
        sameWord(word, each, compounds) || word === each + words[at + 1] || (word.length === 1 && each[0] === word),
    )
  return own.names.map(({ start, end, words, short, type }) => {
    const initials = words.map((word) => word[0]).join('')
    const abbreviated =
      other.words.includes(words.join('')) ||
      (short
        ? other.initials.includes(words[0].replace(/(?<=..)s$/, ''))
        : other.acronyms.some((each) => initials.includes(each)))
    const found = words.filter((word) => inText(word, other))
    // "Mr Doe" is John Doe, but Jane Doe is not: each name then has a word that the other text lacks.
    const rival = other.names.some(
      (name) =>
        name.words.some((word) => found.some((each) => sameWord(word, each, compounds))) &&
        name.words.some((word) => !inText(word, own)) &&
        (name.words.length === words.length || type === 'PER'),
    )
    const agreement =
      abbreviated || found.length === words.length
        ? 1
        : found.length === 0
          ? 0
          : rival
            ? found.length / words.length
            : 1
    return { kind: 'name', start, end, agreement }
  })
}

/**
 * For each text, how its names fare in the other. A name is looked for among all words there, so it does not matter
 * whether the tagger found it in both.
 */
export function compareNames(
  source: { tokens: Token[]; entities: Entity[] },
  output: { tokens: Token[]; entities: Entity[] },
  compounds: boolean,
): [Verdict[], Verdict[]] {
  const [first, second] = [describe(source.tokens, source.entities), describe(output.tokens, output.entities)]
  return [judge(first, second, compounds), judge(second, first, compounds)]
}
