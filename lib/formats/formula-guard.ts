// A spreadsheet runs a cell that begins with one of = + - @, unless an apostrophe comes first. A text that already
// has apostrophes there gets one more, so that taking one away always gives the text back.
const RISKY = /^'*[\s]*[=+\-@＝＋－＠]/
const NEGATIVE_NUMBER = /^-\d+(\.\d+)?$/

export const guardFormula = (text: string): string =>
  RISKY.test(text) && !NEGATIVE_NUMBER.test(text) ? `'${text}` : text

export const unguardFormula = (cell: string): string => (cell[0] === "'" && RISKY.test(cell) ? cell.slice(1) : cell)
