export const tableNames = [
  'human',
  'automatic',
  'pairs',
  'agreement',
  'raters',
  'tests',
  'correlations',
  'slices',
  'judges',
] as const
export const tableFormats = ['tex', 'md', 'csv', 'xlsx'] as const

export type TableName = (typeof tableNames)[number]
export type TableFormat = (typeof tableFormats)[number]

/** Every file that results can be saved as. */
export const exportNames = [
  'ratings.csv',
  'ratings.json',
  'agreement.json',
  'agreement.html',
  'results.json',
  'methods.txt',
  'methods.tex',
  'datasheet.md',
  'datasheet.tex',
  'bundle.zip',
  ...tableNames.flatMap((table) => tableFormats.map((format) => `${table}.${format}` as const)),
] as const

export type ExportName = (typeof exportNames)[number]

export const mediaTypes: Record<string, string> = {
  csv: 'text/csv; charset=utf-8',
  json: 'application/json; charset=utf-8',
  html: 'text/html; charset=utf-8',
  txt: 'text/plain; charset=utf-8',
  md: 'text/markdown; charset=utf-8',
  tex: 'application/x-tex; charset=utf-8',
  xlsx: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
  zip: 'application/zip',
}
