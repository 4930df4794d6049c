import type { Span } from '../../text/split-sentences'

export interface Token extends Span {
  text: string
  lower: string
}

/** What a number measures, and how many of the dimension's base unit make one. */
export interface Unit {
  dimension: string
  factor: number
}

export interface Fact extends Span {
  /** A `code` is a number that is part of a name, as in G7. */
  kind: 'number' | 'code' | 'time' | 'month' | 'day'
  /** Every way to read it: `1.500` in English is 1.5 or 1500. A time counts minutes, a day counts from Monday. */
  values: number[]
  unit?: Unit
  /** Words such as "one" and "both" can confirm a fact of the other text, but need no counterpart themselves. */
  weak?: boolean
}

/** How one fact of a text fares in the other: 1 if it is there, 0 if not, in between if only in part. */
export interface Verdict extends Span {
  kind: string
  agreement: number
}

const TOKEN = new RegExp(
  [
    String.raw`\d{4}-\d\d-\d\d|\d\d?/\d\d?/\d{2,4}`,
    String.raw`\d{1,3}(?:[ \u00a0\u202f\u2009]\d{3})+(?!\d)(?:,\d+)?`,
    String.raw`\d+(?:[.,:'’]\d+)*|(?<!\S)\.\d+`,
    String.raw`(?:\p{L}\.){2,}`,
    String.raw`\p{L}[\p{L}\p{M}]*(?:['’]t\b)?`,
    String.raw`\S`,
  ].join('|'),
  'gu',
)

/** Numerals, words and single signs. */
export const tokenize = (text: string): Token[] =>
  Array.from(text.matchAll(TOKEN), ({ 0: token, index }) => ({
    text: token,
    lower: token.toLowerCase().replace('’', "'"),
    start: index,
    end: index + token.length,
  }))

export const overlap = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end
