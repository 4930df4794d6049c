import { allRows, isNumeric, writeCell, type CellStyle, type Table } from './table'

/** Text that no Markdown reader takes for markup, maths, a link or the end of a cell. */
export const escapeMarkdown = (text: string): string =>
  text
    .replace(/[\\`*_[\]<>|&~$#@^]|:(?=\/\/)|(?<=www)\./gi, '\\$&')
    .replace(/\s+/g, (gap) => (/[\r\n]/.test(gap) ? ' ' : gap))

const style: CellStyle = {
  text: escapeMarkdown,
  bold: (number) => `**${number}**`,
  aside: (interval) => interval,
  letters: (letters) => `<sup>${letters}</sup>`,
}

export function toMarkdown(tables: Table[], notices: string[]): string {
  const line = (cells: string[]) => `| ${cells.join(' | ')} |`
  const blocks = tables.flatMap((table) => [
    `## ${escapeMarkdown(table.title)}`,
    [
      line(table.columns.map(({ header }) => escapeMarkdown(header))),
      line(table.columns.map((_, column) => (isNumeric(table, column) ? '---:' : ':---'))),
      ...allRows(table).map((row) => line(row.map((cell) => writeCell(cell, style)))),
    ].join('\n'),
    escapeMarkdown(table.caption),
  ])
  return `${[...notices.map((notice) => `> ${escapeMarkdown(notice)}`), ...blocks].join('\n\n')}\n`
}
