import type { Fact, Token } from './fact'
import { magnitudes, shortMagnitudes, weakNumbers, type FactLanguage } from './lexicon'
import { combine, readNumberWord, readNumeral } from './number-words'
import { isCurrency, readUnit, unitsOf } from './units'

/** Facts that begin at one token, and the position of the first token after them. */
export interface Reading {
  facts: Fact[]
  next: number
}

const touching = (a?: Token, b?: Token) => a !== undefined && b !== undefined && a.end === b.start

/** Goes on from a number through the words that belong to it: "2 Mio.", "twenty-one", "two and a half million". */
function extend(tokens: Token[], start: number, first: number, lang: FactLanguage, money: boolean) {
  let [value, next, scale] = [first, start + 1, 1]
  let spelled = !/\d/.test(tokens[start].text)
  for (;;) {
    const ahead = tokens.slice(next, next + 3).map(({ lower }) => lower)
    const half = ahead[0] === '½' ? 1 : ahead.join(' ') === 'and a half' ? 3 : 0
    if (half > 0) {
      value += 0.5
      next += half
      continue
    }
    const joined =
      ahead[0] === '-' || (ahead[0] === 'and' && spelled && value >= 100) || (value === 0.5 && ahead[0] === 'a')
    const text = ahead[Number(joined)] ?? ''
    const short = shortMagnitudes.get(text) ?? (money ? { m: 1e6, b: 1e9 }[text] : undefined)
    const word = typeof short === 'number' ? { value: short, magnitude: true } : readNumberWord(text, lang)
    if (!word) break
    // A smaller number may only fill the zeros of a spelled one: "twenty one", but not "two three".
    const room = value % 100 === 0 ? Math.min(scale > 1 ? scale : 100, value) : value % 10 === 0 && value >= 20 ? 10 : 0
    if (word.magnitude ? ahead[0] === 'and' : !(spelled && word.value < room && (lang === 'en' || scale > 1))) break
    if (word.magnitude) [scale, spelled] = [word.value, spelled && short === undefined]
    value = combine(value, word)
    next += Number(joined) + 1
  }
  return { value, next, scale }
}

/** In "3 to 5 million", the magnitude belongs to both ends. */
function rangeScale(tokens: Token[], at: number, lang: FactLanguage): number {
  if (!/^(?:to|and|or|bis|und|oder|auf|-|–)$/.test(tokens[at]?.lower ?? '')) return 1
  const word = tokens[at + (isCurrency(tokens[at + 1]) ? 3 : 2)]?.lower ?? ''
  return shortMagnitudes.get(word) ?? magnitudes[lang].get(word.replace(/(?:en|e)$/, '')) ?? 1
}

/** Digits that hang on capitals, as in G7 or COVID-19. */
function readCode(tokens: Token[], at: number, values: number[]): Reading | undefined {
  const first = tokens[at - 1]?.text === '-' && touching(tokens[at - 2], tokens[at - 1]) ? at - 2 : at - 1
  if (!touching(tokens[at - 1], tokens[at]) || !/\p{Lu}$/u.test(tokens[first].text) || isCurrency(tokens[first])) return
  return { facts: [{ kind: 'code', values, start: tokens[first].start, end: tokens[at].end }], next: at + 1 }
}

/** A hyphen is a minus only if it touches the number and nothing before it. */
function isNegative(tokens: Token[], at: number): boolean {
  const sign = tokens[at - 1]
  if (sign?.text === '-') return touching(sign, tokens[at]) && !touching(tokens[at - 2], sign)
  return sign?.lower === 'minus' || sign?.text === '−'
}

/** What else a numeral may mean by its suffix: the 1980s are the 80s, and 5m is metres or millions. */
function suffixReadings(value: number, token: Token, after?: Token): number[] {
  if (!after || !touching(token, after)) return []
  if (after.lower === 'm') return [value * 1e6]
  return /^(?:s|er)/.test(after.lower) && value % 10 === 0 ? [value % 100] : []
}

/** The number at a token, written in digits or words, with its magnitude and unit. */
export function readNumber(tokens: Token[], at: number, lang: FactLanguage): Reading | undefined {
  const [before, token] = [tokens[at - 1], tokens[at]]
  const word = readNumberWord(token.lower, lang)
  const hint = weakNumbers[lang].get(token.lower)
  const readings = word ? [word.value] : hint === undefined ? readNumeral(token.text, lang) : [hint]
  if (readings.length === 0) return undefined
  const isNumeral = !word && hint === undefined
  const code = isNumeral && readCode(tokens, at, readings)
  if (code) return code

  const money = isNumeral && isCurrency(before)
  const extended = readings.map((value) =>
    word?.ordinal || value === 0 ? { value, next: at + 1, scale: 1 } : extend(tokens, at, value, lang, money),
  )
  const { next, scale } = extended[0]
  const values = extended.map(({ value }) => (isNegative(tokens, at) ? -value : value))
  if (scale === 1)
    values.push(values[0] * rangeScale(tokens, next, lang), ...suffixReadings(values[0], token, tokens[next]))

  // Something stands before the unit in "2 Mio. Euro" and "half an hour".
  const between = lang === 'de' && scale > 1 ? /^\.$/ : values[0] === 0.5 ? /^an?$/ : undefined
  const unitAt = between?.test(tokens[next]?.lower ?? '') ? next + 1 : next
  const following = money || word?.ordinal || word?.rest ? { found: [], length: 0 } : readUnit(tokens, unitAt)
  const units = following.length > 0 ? following.found : unitsOf(money ? before.lower : word?.rest)
  const end = following.length > 0 ? unitAt + following.length : next

  const oneWord = next === at + 1 && !isNumeral
  // "A second" is a moment, and a "Viertel" often part of a town.
  const noun = /^viertel/.test(token.lower) || (token.lower === 'second' && /^(?:a|per|one)$/.test(before?.lower ?? ''))
  const weak = oneWord && (hint !== undefined || values[0] === 1 || noun)
  const fact: Fact = {
    kind: 'number',
    values,
    weak,
    start: money ? before.start : token.start,
    end: tokens[end - 1].end,
  }
  // A second meaning, of the unit or of "half", can confirm a fact, but is not one more.
  const facts = units.length > 0 ? units.map((unit, index) => ({ ...fact, unit, weak: weak || index > 0 })) : [fact]
  if (oneWord && values[0] === 0.5) facts.push({ ...fact, values: [50], unit: unitsOf('%')[0], weak: true })
  return { facts, next: weak ? next : end }
}
