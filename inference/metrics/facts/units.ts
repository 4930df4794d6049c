import type { Token, Unit } from './fact'
import { units } from './lexicon'

const unitsByWord = new Map<string, Unit[]>()
for (const [word, unit] of units) unitsByWord.set(word, [...(unitsByWord.get(word) ?? []), unit])

/** The units that a word can mean, whatever its ending. */
export function unitsOf(word = ''): Unit[] {
  const stems =
    word.length < 3
      ? [word]
      : [word, word.replace(/[ens]$/, ''), word.replace(/e[mnrs]$/, ''), word.replace(/ig(e[mnrs]?)?$/, '')]
  return stems.map((stem) => unitsByWord.get(stem)).find(Boolean) ?? []
}

export const isCurrency = (token?: Token) =>
  token !== undefined && /^(?:\p{Sc}|usd|eur|gbp|chf|rmb)$/u.test(token.lower)

/** The unit at a position, and how many tokens it takes. */
export function readUnit(tokens: Token[], at: number): { found: Unit[]; length: number } {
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
