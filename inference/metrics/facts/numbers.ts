import type { Fact, Token, Unit } from './fact'
import { magnitudes, shortMagnitudes, units, weakNumbers, type FactLanguage } from './lexicon'
import { combine, readNumberWord, readNumeral } from './number-words'

/** Facts that begin at one token, and the position of the first token after them. */
export interface Reading {
  facts: Fact[]
  next: number
}

const unitsByWord = new Map<string, Unit[]>()
for (const [word, unit] of units) unitsByWord.set(word, [...(unitsByWord.get(word) ?? []), unit])

function unitsOf(word = ''): Unit[] {
  const stems =
    word.length < 3
      ? [word]
      : [word, word.replace(/[ens]$/, ''), word.replace(/e[mnrs]$/, ''), word.replace(/ig(e[mnrs]?)?$/, '')]
  return stems.map((stem) => unitsByWord.get(stem)).find(Boolean) ?? []
}

const isCurrency = (token?: Token) => token !== undefined && /^(?:\p{Sc}|usd|eur|gbp|chf|rmb)$/u.test(token.lower)
const touching = (a?: Token, b?: Token) => a !== undefined && b !== undefined && a.end === b.start

/** The unit at a position, and how many tokens it takes. */
function readUnit(tokens: Token[], at: number): { found: Unit[]; length: number } {
  const ahead = tokens.slice(at, at + 4).map(({ lower }) => lower)
  const [skipped] = /^(?:- |(?:us|u\.s\.) (?:- )?)?/.exec(`${ahead.join(' ')} `)!
  const skip = skipped.split(' ').length - 1
  const pair = `${ahead[skip]} ${ahead[skip + 1]}`
  if (pair === 'per cent') return { found: unitsOf('%'), length: skip + 2 }
  if (/^percentage points?$/.test(pair)) return { found: unitsOf('prozentpunkt'), length: skip + 2 }
  if (/^(?:°|degrees?|grad) f(?:ahrenheit)?$/.test(pair)) return { found: unitsOf('fahrenheit'), length: skip + 2 }
  const found = unitsOf(ahead[skip])
  return { found, length: found.length > 0 ? skip + 1 : 0 }
}

/** Goes on from a number through the words that belong to it: "2 Mio.", "twenty-one", "two and a half million". */
function extend(tokens: Token[], start: number, first: number, lang: FactLanguage, money: boolean) {
  let [value, next, scale] = [first, start + 1, 1]
  let spelled = !/\d/.test(tokens[start].text)
  for (;;) {
    const ahead = tokens.slice(next, next + 3).map(({ lower }) => lower)
    if (ahead.join(' ') === 'and a half') {
      ;[value, next] = [value + 0.5, next + 3]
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

/** The number at a token, written in digits or words, with its magnitude and unit. */
export function readNumber(tokens: Token[], at: number, lang: FactLanguage): Reading | undefined {
  const [before, token, after] = [tokens[at - 1], tokens[at], tokens[at + 1]]
  const word = readNumberWord(token.lower, lang)
  const hint = weakNumbers[lang].get(token.lower)
  const readings = word ? [word.value] : hint === undefined ? readNumeral(token.text, lang) : [hint]
  if (readings.length === 0) return undefined
  const isNumeral = !word && hint === undefined

  const letters =
    touching(before, token) && before.text === '-' && touching(tokens[at - 2], before) ? tokens[at - 2] : before
  if (isNumeral && touching(before, token) && /\p{Lu}$/u.test(letters.text) && !isCurrency(letters)) {
    return { facts: [{ kind: 'code', values: readings, start: letters.start, end: token.end }], next: at + 1 }
  }

  const money = isCurrency(before) && isNumeral
  const extended = readings.map((value) =>
    word?.ordinal || value === 0 ? { value, next: at + 1, scale: 1 } : extend(tokens, at, value, lang, money),
  )
  const { next, scale } = extended[0]
  const negative =
    /^(?:minus|−)$/.test(before?.lower ?? '') ||
    (before?.text === '-' && touching(before, token) && !touching(tokens[at - 2], before))
  const values = extended.map(({ value }) => (negative ? -value : value))
  if (scale === 1) values.push(values[0] * rangeScale(tokens, next, lang))
  // The 1980s are the 80s.
  if (touching(token, after) && /^(?:s|er)/.test(after.lower) && values[0] % 10 === 0) values.push(values[0] % 100)
  if (isNumeral && touching(token, after) && after.lower === 'm' && !money) values.push(values[0] * 1e6)

  const unit = readUnit(tokens, tokens[next]?.text === '.' && scale > 1 && lang === 'de' ? next + 1 : next)
  const end = unit.length > 0 ? next + unit.length + Number(tokens[next].text === '.') : next
  const found = money ? unitsOf(before.lower) : word?.rest ? unitsOf(word.rest) : word?.ordinal ? [] : unit.found
  const bare = next === at + 1 && !isNumeral
  const weak =
    bare &&
    (hint !== undefined || values[0] === 1 || (token.lower === 'second' && /^(?:a|per|one)$/.test(before?.lower ?? '')))
  const fact: Fact = {
    kind: 'number',
    values,
    weak,
    start: money ? before.start : token.start,
    end: tokens[(money ? next : end) - 1].end,
  }
  if (values[0] === 0.5 && bare)
    return { facts: [fact, { ...fact, unit: found[0] }, { ...fact, values: [50], unit: unitsOf('%')[0] }], next }
  // A second meaning of the unit can confirm a fact, but is not one more.
  const facts =
    found.length > 0 ? found.map((each, index) => ({ ...fact, unit: each, weak: weak || index > 0 })) : [fact]
  return { facts, next: money || weak ? next : end }
}
