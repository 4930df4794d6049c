import { chunk, sum } from 'simple-statistics'
import { escapeLatex, UNICODE_MACRO } from './escape-latex'
import { allRows, isFigure, isNumeric, plainStyle, writeCell, type Cell, type CellStyle, type Table } from './table'

/** A row cannot break across pages, so a text must fit on one. */
const MOST_CHARACTERS = 1500
const MOST_ROWS_ON_A_PAGE = 32
const MOST_COLUMNS_BESIDE_TEXTS = 20
const MOST_EMS = 14
/** A wider table would have to shrink to under three quarters of its size. */
const MOST_EMS_ACROSS = 70

const style: CellStyle = {
  text: (text) =>
    escapeLatex(text.length > MOST_CHARACTERS ? `${text.slice(0, MOST_CHARACTERS).toWellFormed()}…` : text),
  bold: (number) => `\\textbf{${number}}`,
  aside: (interval) => `{\\scriptsize ${interval}}`,
  letters: (letters) => `\\textsuperscript{${letters}}`,
}

const cellOf = (cell: Cell) => (isFigure(cell) ? writeCell(cell, style).replaceAll('-', '$-$') : writeCell(cell, style))
const line = (cells: string[]) => `${cells.join(' & ')} \\\\`

/** Fixed widths, since a longtable otherwise lines its header up only when it is compiled twice. */
function fixedColumns(table: Table, turned: (column: number) => boolean): string {
  const widths = table.columns.map(({ header, prose }, at) => {
    const longest = allRows(table).reduce(
      (most, row) => Math.max(most, writeCell(row[at], plainStyle).length),
      turned(at) ? 2 : header.length,
    )
    return prose ? 0 : Math.min(MOST_EMS, Math.ceil(6 * longest) / 10)
  })
  const prose = widths.filter((width) => width === 0).length
  const taken = `${widths.reduce((sum, width) => sum + width).toFixed(1)}em-${2 * widths.length}\\tabcolsep`
  // Beside very many columns, texts keep a readable width and the table runs into the margin.
  const rest = widths.length > MOST_COLUMNS_BESIDE_TEXTS ? '9em' : `\\dimexpr(\\linewidth-${taken})/${prose}\\relax`
  return widths
    .map(
      (width, at) =>
        `>{\\ragged${isNumeric(table, at) ? 'left' : 'right'}\\arraybackslash}p{${width ? `${width}em` : rest}}`,
    )
    .join('\n')
}

const isLong = ({ columns, rows }: Table) => rows.length > MOST_ROWS_ON_A_PAGE || columns.some(({ prose }) => prose)

/** Divides the figures of a wide table among several, each of which repeats the columns that name the rows. */
function narrowed(table: Table): Table[] {
  if (isLong(table)) return [table]
  const { columns, rows, footer } = table
  const ems = (at: number) =>
    1.2 +
    0.47 * Math.max(columns[at].header.length, ...allRows(table).map((row) => writeCell(row[at], plainStyle).length))
  const all = [...columns.keys()]
  const named = all.slice(
    0,
    Math.max(
      1,
      all.findIndex((at) => isNumeric(table, at)),
    ),
  )
  const figures = all.slice(named.length)
  const room = Math.max(MOST_EMS_ACROSS - sum(named.map(ems)), MOST_EMS_ACROSS / 2)
  const size = Math.ceil(figures.length / Math.ceil(sum(figures.map(ems)) / room))
  if (!(size < figures.length)) return [table]
  return chunk(figures, size).map((part, index) => {
    const pick = <Entry>(entries: Entry[]) => [...named, ...part].map((at) => entries[at])
    const title = index > 0 ? `${table.title}, continued` : table.title
    return { ...table, title, columns: pick(columns), rows: rows.map(pick), footer: footer?.map(pick) }
  })
}

function tableSource(table: Table, notices: string[]): string[] {
  const { columns, rows, footer } = table
  const prose = columns.some((column) => column.prose)
  const crowded = prose && columns.length > 8
  const turned = (column: number) => crowded && isNumeric(table, column)
  const headers = columns.map(({ header }, at) =>
    turned(at) ? `\\rotatebox{90}{${escapeLatex(header)}}` : escapeLatex(header),
  )
  const head = ['\\toprule', line(headers), '\\midrule']
  const lines = (some: Cell[][]) => some.map((row) => line(row.map(cellOf)) + (prose ? ' \\addlinespace' : ''))
  const body = [...lines(rows), ...(footer ? ['\\midrule', ...lines(footer)] : []), '\\bottomrule']
  const caption = `\\caption[${escapeLatex(table.title)}]{${[`${table.title}.`, table.caption, ...notices].map(escapeLatex).join('\n')}}`

  if (isLong(table)) {
    return [
      `{\\${crowded ? 'scriptsize' : 'footnotesize'}\\setlength{\\tabcolsep}{3pt}\\setlength{\\LTcapwidth}{\\linewidth}`,
      `\\begin{longtable}{${fixedColumns(table, turned)}}`,
      ...[`${caption} \\\\`, ...head, '\\endfirsthead', ...head, '\\endhead', ...body, '\\end{longtable}}'],
    ]
  }
  const layout = columns.map((_, at) => (isNumeric(table, at) ? 'r' : 'l')).join('')
  return [
    ...['\\begin{table}[htp]', '\\centering'],
    '\\resizebox{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}{%',
    ...[`\\begin{tabular}{${layout}}`, ...head, ...body, '\\end{tabular}}', caption, '\\end{table}'],
  ]
}

/** A document that compiles as it is. What stands between its `document` lines can be pasted into a paper. */
export function toLatex(tables: Table[], notices: string[]): string {
  const wide = tables.some((table) => isLong(table) && table.columns.length > 4)
  const body = tables.flatMap(narrowed).flatMap((table) => [...tableSource(table, notices), ''])
  return [
    '\\documentclass{article}',
    '\\ifdefined\\Umathcode\\else\\usepackage[T1]{fontenc}\\usepackage{lmodern}\\fi',
    `\\usepackage[margin=15mm${wide ? ',landscape' : ''}]{geometry}`,
    '\\usepackage{array,booktabs,graphicx,longtable}',
    '\\begin{document}',
    '',
    ...(body.some((source) => source.includes('\\unichr')) ? [UNICODE_MACRO] : []),
    ...body,
    '\\end{document}',
    '',
  ].join('\n')
}
