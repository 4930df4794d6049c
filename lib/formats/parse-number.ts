/** What R, pandas, SQL and spreadsheets write in the place of a number. */
export const isMissingWord = (cell: string): boolean => /^(na|n\/a|#n\/a|nan|null|none|[-–—.])$/i.test(cell)

/** A number as people and spreadsheets write it, with a decimal point or comma. NaN if it is none. */
export function parseNumber(cell: string): number {
  const text = cell.normalize('NFKC').replace(/^'/, '').replace(/[−–]/, '-')
  return /^[-+]?(\d+([.,]\d*)?|[.,]\d+)(e[-+]?\d+)?$/i.test(text) ? Number(text.replace(',', '.')) : NaN
}
