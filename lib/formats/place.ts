import { type ErrorCode, ParaPanelError, type Remedy } from '@/core/error'

/** Where a record begins. In a workbook, `line` is the row. */
export interface Place {
  file: string
  line: number
}

/** A record that cannot be used, and why. */
export interface BrokenRecord extends Place {
  cause: string
}

/** The error for a fault in one record: "pairs.csv, line 7: …". */
export function errorAt(
  { file, line }: Place,
  cause: string,
  code: ErrorCode = 'invalid',
  remedy?: Remedy,
): ParaPanelError {
  return new ParaPanelError(code, `${file}, line ${line}: ${cause}`, [], remedy)
}

/** The error for a fault in a file as a whole. */
export function errorIn(file: string, cause: string, code: ErrorCode = 'invalid', remedy?: Remedy): ParaPanelError {
  return new ParaPanelError(code, `${file}: ${cause}`, [], remedy)
}

/** A user's value, short and on one line, for a message. */
export function quoted(value: string): string {
  return JSON.stringify(value.length > 60 ? `${value.slice(0, 57).toWellFormed()}…` : value)
}

/** A user's value in a command that a message proposes, so that a shell takes it as it is. */
export function shellWord(text: string): string {
  if (/^[-\w.,#=]+$/.test(text)) return text
  return /["$`\\!]/.test(text) ? `'${text.replaceAll("'", `'\\''`)}'` : `"${text}"`
}

export function countLineBreaks(text: string): number {
  let count = 0
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++
  return count
}
