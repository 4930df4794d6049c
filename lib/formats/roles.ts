import type { Remedy } from '@/core/error'
import { errorIn, quoted, shellWord } from './place'

export interface RoleSpec {
  /**
   * Headers that mean this role besides its own name, best first. Names in an inner array are equally good, so a
   * file with two of them is ambiguous. Case, spaces, punctuation and MTurk's `Input.` and `Answer.` do not count.
   */
  names?: (string | string[])[]
  required?: boolean
  /** A column that is named for a text, but holds none, gives way to one that does. */
  holds?: 'text'
}

export type Roles<Role extends string = string> = Record<Role, RoleSpec>

/** Role to header, or to a position such as `#3`. An empty header says that no column has the role. */
export type Mapping<Role extends string = string> = Partial<Record<Role, string>>

export interface ColumnProblem {
  cause: string
  remedy?: Remedy
  /** The required role that has no column, if that is the cause. */
  missing?: string
}

export interface RoleMatch<Role extends string> {
  /** The position of each role's column. */
  positions: Partial<Record<Role, number>>
  /** Why the file cannot be read with these roles, if so. */
  problem?: ColumnProblem
}

export function plainName(header: string): string {
  const name = header.normalize('NFKC').trim().toLowerCase()
  return name.replace(/^(input|answer)\./, '').replace(/[^\p{L}\p{M}\p{N}]/gu, '')
}

export function quotedList(names: string[]): string {
  const some = names.filter(Boolean)
  return some.slice(0, 20).map(quoted).join(', ') + (some.length > 20 ? ', …' : '')
}

export const chooseColumn = (role: string, header?: string): Remedy => ({
  form: 'Choose it in the upload form.',
  command: `Choose it with --column ${role}=${header === undefined ? 'HEADER' : shellWord(header)}.`,
})

/**
 * The positions of the headers that a name can mean: those spelled exactly so, or else those spelled nearly so.
 * `#3` is the third column.
 */
export function findColumns(headers: string[], name: string): number[] {
  const where = (test: (header: string) => boolean) => headers.flatMap((header, at) => (test(header) ? [at] : []))
  const exact = where((header) => header === name.trim().normalize())
  const position = Number(/^#(\d+)$/.exec(name.trim())?.[1])
  if (exact.length === 0 && position >= 0) return headers[position - 1] ? [position - 1] : []
  const plain = plainName(name)
  return exact.length > 0 || !plain ? exact : where((header) => plainName(header) === plain)
}

/** Finds each role's column: the one that `columns` names, or else the one whose header is a known name for it. */
export function matchRoles<Role extends string>(
  headers: string[],
  roles: Roles<Role>,
  columns: Mapping = {},
): RoleMatch<Role> {
  const names = Object.keys(roles) as Role[]
  const positions: RoleMatch<Role>['positions'] = {}
  const problems: ColumnProblem[] = []
  const take = (role: Role, found: number[]) => {
    if (found.length === 1) positions[role] = found[0]
    if (found.length < 2) return
    const rivals = found.map((at) => headers[at])
    const cause = `more than one column could be the ${role}: ${quotedList(rivals)}.`
    const position = `#${found[0] + 1}`
    const alike = {
      cause: `${cause} Rename one, or tell them apart by position.`,
      remedy: chooseColumn(role, position),
    }
    problems.push(new Set(rivals).size > 1 ? { cause, remedy: chooseColumn(role) } : alike)
  }

  for (const role of names) {
    const header = columns[role]
    if (!header) continue
    const found = findColumns(headers, header)
    if (found.length === 0) {
      problems.push({ cause: `there is no column ${quoted(header)}. The columns are ${quotedList(headers)}.` })
    }
    take(role, found)
  }
  const plain = headers.map(plainName)
  const free = (tier: string | string[]) => {
    const wanted = [tier].flat().map(plainName)
    const taken = Object.values(positions)
    return plain.flatMap((name, at) => (name && wanted.includes(name) && !taken.includes(at) ? [at] : []))
  }
  const open = names.filter((role) => columns[role] === undefined)
  // Own names go first, so that no role takes another's column as its second choice.
  const unnamed = open.filter((role) => {
    const found = free(role)
    take(role, found)
    return found.length === 0
  })
  for (const role of unnamed) take(role, (roles[role].names ?? []).map(free).find((found) => found.length > 0) ?? [])

  for (const role of names) {
    if (!roles[role].required || positions[role] !== undefined) continue
    const cause = `no column is recognised as the ${role}. The columns are ${quotedList(headers)}.`
    problems.push({ cause, remedy: chooseColumn(role), missing: role })
  }
  return { positions, problem: problems[0] }
}

/** The roles, with the headers that a user chose as their best names. */
export function withChosenNames(file: string, roles: Roles, columns: Mapping = {}): Roles {
  const unknown = Object.keys(columns).find((role) => !Object.hasOwn(roles, role))
  if (unknown !== undefined) {
    throw errorIn(file, `${quoted(unknown)} is not a role of a column. The roles are ${Object.keys(roles).join(', ')}.`)
  }
  const named = ([role, spec]: [string, RoleSpec]) => [
    role,
    { ...spec, names: [columns[role]?.replace(/^#\d+$/, '') || [], ...(spec.names ?? [])] },
  ]
  return Object.fromEntries(Object.entries(roles).map(named))
}
