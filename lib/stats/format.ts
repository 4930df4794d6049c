import type { Estimate, Interval } from './estimate'

export const count = (n: number): string => n.toLocaleString('en')

export const plural = (n: number, noun: string): string => `${count(n)} ${noun}${n === 1 ? '' : 's'}`

/** "a, b and c", cut short after `most`. */
export function listOf(parts: string[], most = 8): string {
  const shown = parts.length > most ? [...parts.slice(0, most), `${count(parts.length - most)} more`] : parts
  return new Intl.ListFormat('en-GB').format(shown)
}

/** Never "-0.00". */
export const fixed = (value: number, digits = 2): string => value.toFixed(digits).replace(/^-(?=[0.]+$)/, '')

export const signed = (value: number, digits = 2): string => fixed(value, digits).replace(/^(?=\d.*[1-9]|[1-9])/, '+')

export const interval = (ci: Interval | null, digits = 2): string =>
  ci ? `[${fixed(ci[0], digits)}, ${fixed(ci[1], digits)}]` : ''

/** "0.41 [0.36, 0.46]", or "undefined: every rating was 4". */
export const estimate = (result: Estimate, digits = 2): string =>
  result.value === null
    ? `undefined: ${result.reason}`
    : `${fixed(result.value, digits)} ${interval(result.ci, digits)}`.trim()

export const pValue = (p: number): string => (p < 0.001 ? '<0.001' : p.toFixed(3))

export const range = ([low, high]: Interval): string => (low === high ? String(low) : `${low}–${high}`)

/** Three places for scores that stay within about 1, as ROUGE does, and two for those that run to 100. */
export const scoreDigits = (values: (number | null)[]): number =>
  values.some((value) => Math.abs(value ?? 0) > 2) ? 2 : 3
