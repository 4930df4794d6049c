import type { z } from 'zod'
import type { RatingsPreview } from '@/lib/ratings/imported/preview-ratings'
import type { readingOptions } from '@/lib/ratings/imported/reading-options'

type Query = Omit<z.input<typeof readingOptions>, 'file'>
export type Proposal = RatingsPreview['proposals'][number]

export const layouts = {
  long: 'One rating a row',
  criteria: 'A column for each criterion',
  systems: 'A column for each system',
  raters: 'A column for each rater',
  texts: 'A survey: a row for each rater',
  pattern: 'Headers that name several things',
}
export type Layout = keyof typeof layouts

/** What the user has said of a file. */
export interface Reading extends Omit<Query, 'kind' | 'labels' | 'missing' | 'scale' | 'rows'> {
  layout?: Layout
  /** By criterion. */
  kinds?: Record<string, string>
  words?: Record<string, string[]>
  missing?: string
  scale?: string
}

export interface ReadingProps {
  reading: Reading
  preview: RatingsPreview
  /** With `typing`, the file is read again only after a pause. */
  onChange: (reading: Reading, typing?: boolean) => void
}

/** A criterion is found without its punctuation too, some of which has a meaning in these options. */
const keyOf = (criterion: string) => criterion.replace(/[=,;|\n]/g, ' ')

export function queryOf({ layout, kinds = {}, words = {}, missing = '', scale = '', ...rest }: Reading): Query {
  return {
    ...rest,
    rows: layout === 'texts' ? 'raters' : undefined,
    kind: Object.entries(kinds).map(([name, kind]) => `${keyOf(name)}=${kind}`),
    labels: Object.entries(words).flatMap(([name, list]) =>
      list.length > 1 ? [`${keyOf(name)}=${list.join('|')}`] : [],
    ),
    missing: missing.split(/[,;]/).flatMap((code) => code.trim() || []),
    scale: scale.trim() ? [scale] : [],
  }
}

/** Another layout has other criteria and columns, so only what holds for the whole file stays. */
export function laidOut(reading: Reading, change: Reading): Reading {
  const { encoding, noHeader, sheet, sheets, missing, scale, repeated } = reading
  return { encoding, noHeader, sheet, sheets, missing, scale, repeated, ...change }
}

export function withProposal(
  reading: Reading,
  { options: { rows, kind = [], columns, ...options } }: Proposal,
): Reading {
  const wide = (['criteria', 'systems', 'raters', 'pattern'] as const).find((layout) => options[layout])
  const kinds = kind.map((text) => [text.slice(0, text.lastIndexOf('=')), text.slice(text.lastIndexOf('=') + 1)])
  return {
    ...reading,
    ...options,
    // Beside a column per system, the criteria are one more choice.
    layout: rows ? 'texts' : reading.layout === 'systems' ? 'systems' : (wide ?? reading.layout),
    columns: { ...reading.columns, ...columns },
    kinds: { ...reading.kinds, ...Object.fromEntries(kinds) },
  }
}

export const toggled = (list: string[] = [], name: string, on: boolean): string[] => [
  ...list.filter((each) => each !== name),
  ...(on ? [name] : []),
]
