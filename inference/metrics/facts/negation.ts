import type { Token, Verdict } from './fact'
import type { FactLanguage } from './lexicon'

const rules = {
  en: {
    explicit: /^(?:not|no|never|none|nobody|nothing|nowhere|neither|cannot|without|\p{L}+n't)$/u,
    /** The word with its neighbours, where it denies nothing. */
    empty: /^\S* (?:not (?:only|just|merely)|no (?:\.|matter))$|^or not /,
    implicit:
      /^(?:nor|non|fail|lack|den[yi]|refus|reject|declin|prevent|avoid|hardly|barely|rarely|seldom|yet$|instead|rather|absen|stop|ceas|ban(?:s|ned)?$|prohibit|forbid|exclud|except|regardless|un(?!der|i[tfov]|cle)|i(?:mposs|lleg|rre|nsuff|ncap|ncorr|nadeq|nvis|neff)|dis(?:agr|lik|app|sat|hon))|less$|^free$/,
    prefix: /^(?:un|non|in|im|il|ir|dis)(?=\p{L}{4})/u,
  },
  de: {
    explicit:
      /^(?:nicht|nichts|kein(?:e[mnrs]?|erlei|eswegs|esfalls)?|nie|niemals|niemand(?:e[mns])?|nirgend\p{L}*|weder|ohne)$/u,
    empty: /^\S* nicht (?:nur|bloß|zuletzt)$|^oder nicht /,
    implicit:
      /^(?:nein|nicht\p{L}|kaum|selten|fehl|mangel|ver(?:weiger|hinder|bot|biet|zicht|meid|nein|säum)|weiger|bestr[ei]+t|leugn|dementier|ab(?:ge|zu)?lehn|lehn|(?:ge)?scheiter|miss|(?:an)?statt$|ausgeschlossen|un(?!d$|ter|s$|ser|i[ovf]|ten$|gar|gefähr|f[aä]ll)|illegal)|(?:los|frei)(?:e[mnrs]?)?$/u,
    prefix: /^(?:un|nicht|in|il|ir)(?=\p{L}{4})/u,
  },
}

function negationsOf(tokens: Token[], other: Token[], lang: FactLanguage) {
  const { explicit, empty, implicit, prefix } = rules[lang]
  const [own, others] = [tokens, other].map((list) => new Set(list.map(({ lower }) => lower)))
  // "Illegal" negates if the other text has "legal" in its place.
  const byPrefix = (word: string) => {
    const base = word.replace(prefix, '')
    return base !== word && others.has(base) && !others.has(word) && !own.has(base)
  }
  const around = (at: number) => [-1, 0, 1].map((offset) => tokens[at + offset]?.lower ?? '').join(' ')
  const stated = tokens.filter(({ lower }, at) => (explicit.test(lower) ? !empty.test(around(at)) : byPrefix(lower)))
  const implied = tokens.filter(
    (token) => implicit.test(token.lower) && !others.has(token.lower) && !stated.includes(token),
  )
  // A negation that both texts have before the same word is the likeliest to be the shared one.
  const next = (list: Token[], at: number) => `${list[at].lower} ${list[at + 1]?.lower}`
  const phrases = new Set(other.map((_, at) => next(other, at)))
  const shared = (token: Token) => Number(phrases.has(next(tokens, tokens.indexOf(token))))
  return { stated: stated.toSorted((a, b) => shared(b) - shared(a)), implied: implied.length }
}

/**
 * Pairs off the two texts' negations. One that is left over is excused by a word of the other text that implies
 * negation, as "failed to" does for "did not". Which statement a negation belongs to is not checked.
 */
export function compareNegation(source: Token[], output: Token[], lang: FactLanguage): [Verdict[], Verdict[]] {
  const [first, second] = [negationsOf(source, output, lang), negationsOf(output, source, lang)]
  const judge = (own: typeof first, other: typeof first) =>
    own.stated.map(({ start, end }, at): Verdict => {
      return { kind: 'negation', start, end, agreement: Number(at < other.stated.length + other.implied) }
    })
  return [judge(first, second), judge(second, first)]
}
