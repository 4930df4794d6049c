import { escapeLatex, UNICODE_MACRO } from './escape-latex'
import { isFigure, isNumeric, writeCell, type Cell, type CellStyle, type Table } from './table'

/** A row cannot break across pages, so a text must fit on one. */
const MOST_CHARACTERS = 1500
const MOST_ROWS_ON_A_PAGE = 40

const style: CellStyle = {
  text: (text) =>
    escapeLatex(text.length > MOST_CHARACTERS ? `${text.slice(0, MOST_CHARACTERS).toWellFormed()}…` : text),
  bold: (number) => `\\textbf{${number}}`,
  aside: (interval) => `{\\scriptsize ${interval}}`,
  letters: (letters) => `\\textsuperscript{${letters}}`,
}

const cellOf = (cell: Cell) => (isFigure(cell) ? writeCell(cell, style).replaceAll('-', '$-$') : writeCell(cell, style))
const line = (cells: string[]) => `${cells.join(' & ')} \\\\`

function tableSource(table: Table, notices: string[]): string[] {
  const { columns, rows, footer } = table
  const prose = columns.filter((column) => column.prose).length
  const crowded = prose > 1 && columns.length > 8
  const proseWidth = Math.max(0.12, Math.min(0.4, (0.84 - 0.037 * (columns.length - prose)) / prose)).toFixed(2)
  const layout = columns
    .map((column, at) =>
      column.prose ? `>{\\raggedright\\arraybackslash}p{${proseWidth}\\linewidth}` : isNumeric(table, at) ? 'r' : 'l',
    )
    .join('')
  const headers = columns.map(({ header }, at) =>
    crowded && isNumeric(table, at) ? `\\rotatebox{90}{${escapeLatex(header)}}` : escapeLatex(header),
  )
  const head = ['\\toprule', line(headers), '\\midrule']
  const lines = (some: Cell[][]) => some.map((row) => line(row.map(cellOf)) + (prose > 1 ? ' \\addlinespace' : ''))
  const body = [...lines(rows), ...(footer ? ['\\midrule', ...lines(footer)] : []), '\\bottomrule']
  const caption = `\\caption[${escapeLatex(table.title)}]{${[`${table.title}.`, table.caption, ...notices].map(escapeLatex).join('\n')}}`

  if (prose > 1 || rows.length > MOST_ROWS_ON_A_PAGE) {
    const start = [
      `{\\${crowded ? 'scriptsize' : 'footnotesize'}\\setlength{\\tabcolsep}{4pt}\\setlength{\\LTcapwidth}{\\linewidth}`,
      `\\begin{longtable}{${layout}}`,
    ]
    return [...start, `${caption} \\\\`, ...head, '\\endfirsthead', ...head, '\\endhead', ...body, '\\end{longtable}}']
  }
  return [
    ...['\\begin{table}[htp]', '\\centering'],
    '\\resizebox{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}{%',
    ...[`\\begin{tabular}{${layout}}`, ...head, ...body, '\\end{tabular}}', caption, '\\end{table}'],
  ]
}

/** A document that compiles as it is. What stands between its `document` lines can be pasted into a paper. */
export function toLatex(tables: Table[], notices: string[]): string {
  const wide = tables.some(
    ({ columns, rows }) =>
      columns.length > 6 && (rows.length > MOST_ROWS_ON_A_PAGE || columns.some(({ prose }) => prose)),
  )
  const body = tables.flatMap((table) => [...tableSource(table, notices), ''])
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
