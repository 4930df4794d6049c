import type { Remedy } from '@/core/error'
import { parseNumber } from './parse-number'
import { matchRoles, type Roles } from './roles'
import { filledCells, holdsProse, type Sample } from './sample'

export const SAY_NO_HEADER: Remedy = {
  form: 'If the file has no header, say so in the upload form.',
  command: 'If the file has no header, add --no-header, and choose the columns by position with --column ROLE=#N.',
}

const isNumber = (cell: string) => !Number.isNaN(parseNumber(cell))

/** Whether what was taken for the header names no required role, and is like the rows below it. */
export function firstRowIsData(headers: string[], sample: Sample, roles: Roles): boolean {
  // A value such as "sysA" or "TGT" may happen to be the name of a role.
  const named = Object.keys(matchRoles(headers, roles).positions)
  if (named.some((role) => roles[role].required)) return false
  // pandas numbers the columns of a table that has no names.
  if (headers.every((header, at) => header === String(at))) return false
  const alike = headers.filter((header, at) => {
    const cells = filledCells(sample, at)
    const isSentence = holdsProse([header]) && /[.!。]$/.test(header)
    return cells.includes(header) || (isNumber(header) && cells.some(isNumber)) || (isSentence && holdsProse(cells))
  })
  return alike.length > 0 && alike.length >= headers.length / (named.length > 0 ? 2 : 3)
}
