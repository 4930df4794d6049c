import { ParaPanelError } from '@/core/error'
import { quoted } from '../../../formats/place'
import { plainName } from '../../../formats/roles'
import { CRITERIA } from '../../../formats/sheet-meaning'

const fields = ['item', 'system', 'criterion', 'rater'] as const
export type HeaderFields = Partial<Record<(typeof fields)[number], string>>

/**
 * Gives a function that splits a header as a pattern such as `{item}_{system}` says, if it fits. Each field takes as
 * little as it can and the last one the rest, so that `s1_t5_large` is the system `t5_large`. `{}` passes over a part.
 */
export function headerSplitter(pattern: string): (header: string) => HeaderFields | undefined {
  const pieces = pattern.normalize().split(/\{([^{}]*)\}/)
  const literals = pieces.filter((_, at) => at % 2 === 0)
  const names = pieces.filter((_, at) => at % 2 === 1).map((name) => name.trim().toLowerCase())
  const named = names.filter(Boolean)
  const isSound = named.every((name) => fields.some((field) => field === name)) && new Set(named).size === named.length
  if (named.length === 0 || !isSound || literals.slice(1, -1).includes('')) {
    const parts = fields.map((field) => `{${field}}`).join(', ')
    throw new ParaPanelError(
      'invalid',
      `${quoted(pattern)} is not a pattern. Use each of ${parts} once at most, with something between them, as in {item}_{system}.`,
    )
  }
  return (header) => {
    const [first, last] = [literals[0], literals.at(-1)!]
    if (!header.startsWith(first) || !header.endsWith(last)) return undefined
    let rest = header.slice(first.length, header.length - last.length)
    const found: Record<string, string> = {}
    for (const [at, name] of names.entries()) {
      const end = at === names.length - 1 ? rest.length : rest.indexOf(literals[at + 1], 1)
      if (end < 0 || !rest.slice(0, end).trim()) return undefined
      if (name) found[name] = rest.slice(0, end).trim()
      rest = rest.slice(end + literals[at + 1].length)
    }
    return found
  }
}

/** The pattern that headers such as `s1_t5` and `s2_bart` seem to follow: one part is numbered, and the others recur. */
export function likelyPattern(headers: string[]): string | undefined {
  const isCriterion = (value: string) => CRITERIA.test(plainName(value))
  // Google Forms writes a row of a grid as "Question [row]".
  const rows = headers.map((header) => /^.+ \[([^\]]+)\]$/s.exec(header)?.[1])
  if (rows.every((row) => row !== undefined) && new Set(rows).size < rows.length)
    return `{item} [{${rows.every(isCriterion) ? 'criterion' : 'system'}}]`

  for (const separator of ['_', ' - ', '-', '.', ' ']) {
    const split = headers.map((header) => header.split(separator))
    if (split.length < 2 || split.some(({ length }) => length !== split[0].length || length < 2 || length > 3)) continue
    const parts = split[0].map((_, at) => [...new Set(split.map((each) => each[at]))])
    const isNumbered = (values: string[]) => new Set(values.map((value) => value.replace(/\d+/, '#'))).size === 1
    const names = parts.map((values) => {
      if (values.length === 1) return values[0]
      if (values.every(isCriterion)) return '{criterion}'
      return isNumbered(values) && !/^(sys|model)/i.test(values[0]) ? '{item}' : '{system}'
    })
    const found = names.filter((name) => name.startsWith('{'))
    if (found.length > 1 && found.includes('{item}') && new Set(found).size === found.length)
      return names.join(separator)
  }
}
