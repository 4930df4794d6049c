import type { Estimate, Interval } from './estimate'

export const count = (n: number): string => n.toLocaleString('en')

export const plural = (n: number, noun: string): string => `${count(n)} ${noun}${n === 1 ? '' : 's'}`

/** "a, b and c", cut short after `most`. */
export function listOf(parts: string[], most = 8): string {
  const shown = parts.length > most ? [...parts.slice(0, most), `${count(parts.length - most)} more`] : parts
  return new Intl.ListFormat('en-GB').format(shown)
}

/**
 * The one rounding rule for numbers that people read: a half goes away from zero, and there is no "-0.00". A sum of
 * thirds can leave 3.375 as 3.3749999999999996, so what lies within a millionth of the last place counts as a half.
 */
export function fixed(value: number, digits = 2): string {
  const places = Math.abs(value) * 10 ** digits
  if (!(places < Number.MAX_SAFE_INTEGER)) return value.toFixed(digits)
  return ((Math.sign(value) * Math.round(Number(places.toFixed(6)))) / 10 ** digits).toFixed(digits)
}

export const percent = (share: number, digits = 0): string => `${fixed(100 * share, digits)}%`

/** For sorting ids and names that people read: 2 comes before 10. No statistic may depend on this order. */
export const naturally: (a: string, b: string) => number = new Intl.Collator('en', { numeric: true }).compare

export const signed = (value: number, digits = 2): string => fixed(value, digits).replace(/^(?=\d.*[1-9]|[1-9])/, '+')

export const interval = (ci: Interval | null, digits = 2): string =>
  ci ? `[${fixed(ci[0], digits)}, ${fixed(ci[1], digits)}]` : ''

/** "0.41 [0.36, 0.46]", or "undefined: every rating was 4". */
export const estimate = (result: Estimate, digits = 2): string =>
  result.value === null
    ? `undefined: ${result.reason}`
    : `${fixed(result.value, digits)} ${interval(result.ci, digits)}`.trim()

export const pValue = (p: number): string => (p < 0.001 ? '<0.001' : fixed(p, 3))

export const range = ([low, high]: Interval): string => (low === high ? String(low) : `${low}–${high}`)

/** Three places for scores that stay within about 1, as ROUGE does, and two for those that run to 100. */
export const scoreDigits = (values: (number | null)[]): number =>
  values.some((value) => Math.abs(value ?? 0) > 2) ? 2 : 3
