import type { Fact, Token } from './fact'
import { days, months, numbered, TODAY, type FactLanguage } from './lexicon'
import { readNumberWord } from './number-words'
import type { Reading } from './numbers'

const HALF_DAY = 12 * 60

const NAMED_TIMES = new Map(numbered('midnight mitternacht, noon midday mittag mittags', 0, HALF_DAY))

function readTime(tokens: Token[], at: number, lang: FactLanguage): Reading | undefined {
  const token = tokens[at]
  const named = NAMED_TIMES.get(token.lower)
  if (named !== undefined) {
    return { facts: [{ kind: 'time', values: [named], weak: true, start: token.start, end: token.end }], next: at + 1 }
  }
  const [, hours, separator, minutes = '0'] = /^(\d\d?)(?:([:.])(\d\d)(?::\d\d)?)?$/.exec(token.text) ?? []
  const hour = hours ? Number(hours) : readNumberWord(token.lower, lang)?.value
  const suffix = /^(?:[ap]\.?m\.?|uhr|o)$/.exec(tokens[at + 1]?.lower ?? '')?.[0]
  if (hour === undefined || hour > 24 || Number(minutes) > 59 || !(suffix || separator === ':')) return undefined
  if (lang === 'de' && (suffix === 'am' || token.lower === 'eine')) return undefined
  const time = (hour % 12) * 60 + Number(minutes)
  const afternoon = hour > 12 && hour < 24
  const values =
    suffix?.[0] === 'a' ? [time] : suffix?.[0] === 'p' || afternoon ? [time + HALF_DAY] : [time, time + HALF_DAY]
  const span = { start: token.start, end: tokens[suffix ? at + 1 : at].end }
  // "At five" has no mark of a time, and "21:15" may be a result.
  const plain = [hour, Number(minutes), hour + Number(minutes) / 100]
  return {
    facts: [
      { kind: 'time', values, ...span },
      { kind: 'number', values: plain, weak: true, ...span },
    ],
    next: at + (suffix ? 2 : 1),
  }
}

/** A date in digits becomes its day, month and year, so that it agrees with the same date in words. */
function readNumericDate(tokens: Token[], at: number, lang: FactLanguage): Reading | undefined {
  const { text, start, end } = tokens[at]
  const dayAndMonth =
    lang === 'de' && /^(?:am|vom|zum|bis|dem|den|ab)$/.test(tokens[at - 1]?.lower ?? '') && tokens[at + 1]?.text === '.'
  if (
    !/^(?:\d{4}-\d\d-\d\d|\d\d?([./])\d\d?\1(?:\d\d){1,2})$/.test(text) &&
    !(dayAndMonth && /^\d\d?\.\d\d?$/.test(text))
  )
    return undefined
  const parts = text.split(/\D/).map(Number)
  const [day, month, year] = text.includes('-') ? parts.toReversed() : parts
  // 3/5/2020 is in March or in May, depending on the country.
  const either = lang === 'en' && text.includes('/')
  const facts: Fact[] = [
    { kind: 'number', values: either ? [day, month] : [day], start, end },
    { kind: 'month', values: either ? [day, month] : [month], start, end },
  ]
  if (year !== undefined)
    facts.push({ kind: 'number', values: year < 100 ? [year, 1900 + year, 2000 + year] : [year], start, end })
  return { facts, next: at + 1 }
}

const BEFORE_MONTH =
  /^(?:in|of|on|since|until|by|from|to|last|next|this|early|late|mid|and|-|im|ende|anfang|mitte|seit|bis)$/

/** "Novemberregen" and "Maiabend", but not "Mainz", "Junior" or "Augustiner". */
const MONTH_IN_COMPOUND =
  /^(?:januar|jänner|februar|märz|april|september|oktober|november|dezember|(?:mai|juni|juli|august)(?=tag|abend|morgen|nacht|woche|feier|hitze))/

/** The month that a token names. Those that are also a verb or a first name need a number or a preposition beside them. */
export function monthAt(tokens: Token[], at: number, lang: FactLanguage): number | undefined {
  const { text, lower } = tokens[at]
  const month = months[lang].get(lower)
  if (month === undefined) {
    const stem = lang === 'de' ? MONTH_IN_COMPOUND.exec(lower) : null
    return stem ? months.de.get(stem[0]) : undefined
  }
  const ambiguous = lang === 'en' ? lower.length === 3 || lower === 'march' : lower === 'jan'
  if (!ambiguous) return month
  const near = tokens.slice(Math.max(0, at - 2), at + 3).some((token) => /^\d/.test(token.text))
  return text !== lower && (near || (lower !== 'jan' && BEFORE_MONTH.test(tokens[at - 1]?.lower ?? '')))
    ? month
    : undefined
}

function dayAt(tokens: Token[], at: number, lang: FactLanguage): number | undefined {
  const { text, lower } = tokens[at]
  if (lang === 'en') return days.en.get(lower.replace(/s$/, ''))
  // With a capital, or after another day, "morgen" is the morning.
  if (text === 'morgen')
    return /^(?:heute|gestern|am|guten)$|tag$/.test(tokens[at - 1]?.lower ?? '') ? undefined : TODAY + 1
  return [...days.de].find(([word]) => lower.includes(word))?.[1]
}

/** The time of day, date, month or day at a token. German days and months are found inside compounds too. */
export function readDate(tokens: Token[], at: number, lang: FactLanguage): Reading | undefined {
  const found = readNumericDate(tokens, at, lang) ?? readTime(tokens, at, lang)
  if (found) return found
  const { start, end } = tokens[at]
  const month = monthAt(tokens, at, lang)
  if (month !== undefined) return { facts: [{ kind: 'month', values: [month], start, end }], next: at + 1 }
  const day = dayAt(tokens, at, lang)
  // "Today" often means no more than "now".
  return day === undefined
    ? undefined
    : { facts: [{ kind: 'day', values: [day], weak: day === TODAY, start, end }], next: at + 1 }
}
