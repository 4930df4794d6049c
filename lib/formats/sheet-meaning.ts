import { matchRoles, plainName, type Roles } from './roles'
import type { Sample } from './sample'
import type { SheetMeaning } from './sheet'

/** The role that a sheet's name takes. */
export const sheetRoles: Partial<Record<SheetMeaning, string>> = {
  systems: 'system',
  raters: 'rater',
  criteria: 'criterion',
}

/** What criteria are usually called, as `plainName` spells it. */
export const CRITERIA =
  /fluen|adequa|meaning|gramma|coheren|simplicity|similarity|relevan|consisten|faithful|natural|quality|divers|formality|readab|accura|overall|^style$|^content$/

/** Names that stand for no system: versions, parts of the work, and those that a spreadsheet gives. */
const PARTS =
  /^(sheet|tabelle|feuil|hoja|round|wave|day|batch|session|part|pilot|main|raw|clean(ed)?|final|old|new|train|dev|test)\d*$|copy|backup/

/** The likely meaning of sheets that all have the required columns. Two that merely copy each other are no systems. */
export function guessSheetMeaning(
  sheets: { name: string; headers: string[]; sample: Sample }[],
  roles: Roles,
  columns: Parameters<typeof matchRoles>[2],
): SheetMeaning {
  if (sheets.length < 2 || !('system' in roles) || !('output' in roles)) return 'first'
  const positions = sheets.map(({ headers }) => matchRoles(headers, roles, columns).positions)
  const has = (role: string) => positions.every((found) => found[role] !== undefined)
  const lacks = (role: string) => role in roles && positions.every((found) => found[role] === undefined)
  const values = (role: string) =>
    sheets.map(({ sample }, at) => new Set(sample.map((row) => row[positions[at][role]!])))
  /** Of the other sheets' values, the smallest share that the first sheet has too. */
  const shared = (role: string) => {
    const [first, ...others] = values(role)
    return Math.min(...others.map((other) => [...other].filter((value) => first.has(value)).length / (other.size || 1)))
  }
  const apart = (role: string) => {
    const all = has(role) ? values(role) : []
    return (
      all.length > 0 &&
      all.every(({ size }) => size === 1) &&
      new Set(all.flatMap((set) => [...set])).size === all.length
    )
  }

  if (['system', 'rater', 'criterion'].some(apart)) return 'together'
  if (sheets.some(({ name }) => PARTS.test(plainName(name)))) return 'first'
  const key = ['source', 'item'].find(has)
  if (!key || shared(key) < 0.5) return 'first'
  if (!('rater' in roles)) return lacks('system') && has('output') && shared('output') < 1 ? 'systems' : 'first'

  const names = (at: number) => sheets[at].headers.map(plainName).sort().join()
  if (sheets.some((_, at) => names(at) !== names(0))) return 'first'
  if (lacks('criterion') && sheets.every(({ name }) => CRITERIA.test(plainName(name)))) return 'criteria'
  const otherTexts = has('output') && shared('output') < 1
  if (lacks('system') && otherTexts) return 'systems'
  if (lacks('rater')) return has('score') ? 'raters' : 'first'
  const firstRows = new Set(sheets[0].sample.map(String))
  const isCopy = sheets.slice(1).every(({ sample }) => sample.every((row) => firstRows.has(String(row))))
  return lacks('system') && !has('output') && !isCopy ? 'systems' : 'first'
}
