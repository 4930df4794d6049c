import type { Generator } from './generator'

/** Stored options hold every default of their day. Those that lack `quotes` are from when quoted speech was always spared. */
export const asStored = ({ options }: Generator, stored: Record<string, unknown>): Record<string, unknown> =>
  'quotes' in options.parse({}) ? { quotes: false, ...stored } : stored
