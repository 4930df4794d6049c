import { wordSet } from '../../text/language'
import { tokenize, type Token } from '../facts/fact'
import type { FactLanguage } from '../facts/lexicon'

/** German articles show the case, and so the role. English ones show nothing. */
const SKIPPED = { en: wordSet('the a an'), de: wordSet('') }
/** What stands on either side of these may change sides without harm. */
const SYMMETRIC = wordSet(`and or nor both either is are was were said says writes wrote reports reported
  und oder sowie ist sind war waren sagte sagt`)

const GRAMMATICAL = wordSet('of in on at to by for from with after before and or as that which is are was were')
/** Words that are further apart must have changed places exactly, or chance would do it too often. */
const NEAR = 4

/** The first letters of a word stand in for its stem. */
const stemOf = (token: Token | undefined) => token?.lower.slice(0, 6) ?? ''

function read(text: string, lang: FactLanguage) {
  const words = tokenize(text).filter(({ lower }) => /[\p{L}\p{N}]/u.test(lower) && !SKIPPED[lang].has(lower))
  const stems = words.map(stemOf)
  const placeOf = (stem: string) => (stems.indexOf(stem) === stems.lastIndexOf(stem) ? stems.indexOf(stem) : -1)
  return { words, stems, placeOf }
}

/**
 * Two words of the source that stand in each other's place in the output, as in "Milan beat Torino" and "Torino beat
 * Milan", which models take for nearly the same. A word's place is the word before it, so a phrase that merely moves,
 * a passive and a list in another order do not count.
 */
export function swappedWords(source: string, output: string, lang: FactLanguage): [Token, Token] | undefined {
  const [first, second] = [read(source, lang), read(output, lang)]
  // German may put almost any part of a sentence first, so only its nouns count.
  const counts = ({ text, lower }: Token) => (lang === 'en' ? !GRAMMATICAL.has(lower) : text !== lower)
  const shared = first.stems
    .map((stem) => ({ from: first.placeOf(stem), to: second.placeOf(stem) }))
    .filter(({ from, to }) => from >= 0 && to >= 0 && counts(first.words[from]) && counts(second.words[to]))

  /** The same word, or at close range the start of the text, or a verb that gave way to another. */
  function samePlace(from: number, to: number, near: boolean): boolean {
    const [before, after] = [first.stems[from] ?? '', second.stems[to] ?? '']
    if (SYMMETRIC.has(first.words[from]?.lower) || SYMMETRIC.has(second.words[to]?.lower)) return false
    if (!near) return before === after && before !== ''
    const replaced = !second.stems.includes(before) && !first.stems.includes(after)
    return before === after || (replaced && before.length > 3 && after.length > 3)
  }

  for (const a of shared) {
    for (const b of shared) {
      if (b.from <= a.from || b.to >= a.to) continue
      // "in 1990" and "in 2000" have the same word before them, so the one before that tells them apart.
      const back = first.stems[a.from - 1] === first.stems[b.from - 1] ? 2 : 1
      const apart = b.from - a.from > back && a.to - b.to > back
      const near = b.from - a.from <= NEAR && a.to - b.to <= NEAR
      if (apart && samePlace(a.from - back, b.to - back, near) && samePlace(b.from - back, a.to - back, near)) {
        return [first.words[a.from], first.words[b.from]]
      }
    }
  }
}
