import { cardinals, irregularOrdinals, magnitudes, type FactLanguage } from './lexicon'

export interface NumberWord {
  value: number
  /** It multiplies the number before it, as "million" does. */
  magnitude?: boolean
  ordinal?: boolean
  /** What follows the number in a compound: `jährige` in "dreijährige". */
  rest?: string
}

/** Adds a word to the number before it: two + hundred + five + thousand. */
export function combine(sum: number, { value, magnitude }: NumberWord): number {
  if (!magnitude) return sum + value
  const larger = value >= 100 && sum >= 10 * value ? Math.floor(sum / (10 * value)) * 10 * value : 0
  // In "one million two hundred thousand", only what is below a million is multiplied.
  const kept = value < 1000 ? larger : Math.floor(sum / (1000 * value)) * 1000 * value
  return kept + (sum - kept || 1) * value
}

function englishWord(word: string): NumberWord | undefined {
  const singular = word.replace(/s$/, '')
  const magnitude = magnitudes.en.get(singular)
  if (magnitude) return { value: magnitude, magnitude: true }
  const cardinal = cardinals.en.get(word.replace(/fold$/, '').replace(/ties$/, 'ty'))
  if (cardinal !== undefined) return { value: cardinal }
  if (word === 'seconds') return undefined
  const regular = /th$/.test(singular) ? cardinals.en.get(singular.replace(/th$/, '').replace(/ie$/, 'y')) : undefined
  const ordinal = irregularOrdinals.en.get(singular) ?? regular
  return ordinal === undefined ? undefined : { value: ordinal, ordinal: true }
}

const longestFirst = (words: Iterable<string>) => [...words].sort((a, b) => b.length - a.length).join('|')
const GERMAN_PART = new RegExp(`^(?:und)?(einhalb|${longestFirst([...cardinals.de.keys(), ...magnitudes.de.keys()])})`)
const GERMAN_ORDINAL = /^(?:s?t(?:e[mnrs]?|ens|el[ns]?))$/
/** Only these may follow a small number in one word, or "Zweifel" and "Achtung" would be numbers. */
const GERMAN_COMPOUND =
  /^(?:mal|fach|stellig|köpfig|teilig|stöckig|spurig|jährig|monatig|wöchig|tägig|stündig|minütig|prozentig|er(?:jahre)?n?$)/

function germanWord(word: string): NumberWord | undefined {
  const [, stem = ''] = /^(erst|dritt|siebt|acht)(?:e[mnrs]?|ens|el[ns]?)$/.exec(word) ?? []
  if (stem) return { value: irregularOrdinals.de.get(stem)!, ordinal: true }
  const [, rank] = /^(\p{L}+)t(?:größt|best|höchst|stärkst|wichtigst|meist|längst|platziert)/u.exec(word) ?? []
  if (rank) return germanWord(`${rank}te`)

  const parts: NumberWord[] = []
  let rest = word
  for (let found; (found = GERMAN_PART.exec(rest)); rest = rest.slice(found[0].length)) {
    const magnitude = magnitudes.de.get(found[1])
    parts.push({ value: magnitude ?? cardinals.de.get(found[1]) ?? 0.5, magnitude: magnitude !== undefined })
  }
  if (parts.length === 0 || word.startsWith('und') || word.startsWith('einhalb')) return undefined
  const value = parts.reduce(combine, 0)
  if (GERMAN_ORDINAL.test(rest)) return value > 1 ? { value, ordinal: true } : undefined
  // "Millionen" and "Millionenschaden", but not "Millionär".
  if (parts.at(-1)!.magnitude && !rest.startsWith('är')) return { value, magnitude: parts[0].magnitude }
  return rest === '' || (GERMAN_COMPOUND.test(rest) && !/^eine[rn]/.test(word)) ? { value, rest } : undefined
}

/** The number that one lower-case word spells, if any. */
export const readNumberWord = (word: string, lang: FactLanguage): NumberWord | undefined =>
  lang === 'de' ? germanWord(word) : englishWord(word)

const FRACTIONS: Record<string, number> = { '½': 0.5, '¼': 0.25, '¾': 0.75 }

/** The values that a numeral may have under either decimal convention. None if it is no single number, as `3.5.2020`. */
export function readNumeral(text: string, lang: FactLanguage): number[] {
  if (Object.hasOwn(FRACTIONS, text)) return [FRACTIONS[text]]
  const digits = text.replace(/[\s'’]/g, '')
  if (/^\d+$/.test(digits)) return [Number(digits)]
  const grouped = /^([1-9]\d{0,2}([.,])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?$/.exec(digits)
  const decimal = /^\d*[.,]\d+$/.test(digits) ? [Number(digits.replace(',', '.'))] : []
  if (!grouped) return decimal
  const value = Number(`${grouped[1].replace(/\D/g, '')}.${grouped[3] ?? 0}`)
  return grouped[2] === (lang === 'de' ? ',' : '.') ? [...decimal, value] : [value]
}
