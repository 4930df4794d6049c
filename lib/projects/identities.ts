// Who may know what about raters is decided here alone. Researchers and owners know them. Viewers get pseudonyms, and
// so does everything that is passed on or kept for good: reports, exports, charts and the audit log.
import { db, type Tx } from '../db/client'
import { atLeast, type Role } from './roles'

/** The least role that learns raters' names, links, questionnaire answers, comments and completion codes. */
export const KNOWS_RATERS: Role = 'researcher'

/** `known` for those who may know raters, and `withheld` for everyone else. */
export const guarded = <Value>(role: Role, known: Value, withheld: Value): Value =>
  atLeast(role, KNOWS_RATERS) ? known : withheld

/** Puts pseudonyms in the place of names in a text that a researcher wrote, such as the reason for an exclusion. */
export type Unname = (text: string) => string

const WORD = /[\p{L}\p{M}\p{N}]+/gu

/** People write "Maria" for "Maria López". With a digit in it, it is an id, whose parts ("Rater", "3") name nobody. */
function spellingsOf(name: string): string[] {
  const parts = /\d/.test(name) ? [] : (name.split('@')[0].match(WORD) ?? [])
  // An initial or a small number tells nothing, and would be found in every sentence.
  return [name, ...parts].filter((spelling) => !/^(.?|\d{1,4})$/u.test(spelling))
}

function patternOf(spelling: string): string {
  const literal = spelling.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
  // These scripts put no spaces around a name.
  const unspaced = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]/u.test(spelling)
  return unspaced ? literal : `(?<![\\p{L}\\p{M}\\p{N}])${literal}(?![\\p{L}\\p{M}\\p{N}])`
}

/** `names` leads from pseudonym to name. A name that several raters share becomes "[name]". */
export function unnamer(names: Record<string, string>): Unname {
  const pseudonyms = new Map<string, string>()
  for (const [pseudonym, name] of Object.entries(names)) {
    if (Object.hasOwn(names, name)) continue
    for (const spelling of new Set(spellingsOf(name.toLowerCase()))) {
      pseudonyms.set(spelling, pseudonyms.has(spelling) ? '[name]' : pseudonym)
    }
  }
  return (text) => {
    const lower = text.toLowerCase()
    const present = [...pseudonyms.keys()].filter((spelling) => lower.includes(spelling))
    if (present.length === 0) return text
    const longestFirst = present.sort((a, b) => b.length - a.length).map(patternOf)
    return text.replace(new RegExp(longestFirst.join('|'), 'giu'), (found) =>
      // "An" and "Do" are names, but "an" and "do" are not.
      /^[a-z]{2}$/.test(found) ? found : (pseudonyms.get(found.toLowerCase()) ?? '[name]'),
    )
  }
}

/** For the raters of all of a project's studies, as a reason may speak of another rater too. */
export async function projectUnnamer(projectId: string, client: Tx = db()): Promise<Unname> {
  const raters = await client.rater.findMany({ where: { projectId }, select: { pseudonym: true, label: true } })
  return unnamer(Object.fromEntries(raters.map(({ pseudonym, label }) => [pseudonym, label ?? ''])))
}

/** Raters as a report knows them, with no name left in the reasons for exclusions. */
export const withUnnamedReasons = <Rater extends { excluded?: string }>(raters: Rater[], unname: Unname): Rater[] =>
  raters.map((rater) => (rater.excluded ? { ...rater, excluded: unname(rater.excluded) } : rater))

interface PersonalDetails {
  label: string | null
  link: string | null
  questionnaire: string[] | null
  exclusion: { reason: string } | null
}

/** Rows of the rater table, as someone with this role may see them. */
export async function guardRaters<Row extends PersonalDetails>(
  role: Role,
  projectId: string,
  rows: Row[],
): Promise<Row[]> {
  if (atLeast(role, KNOWS_RATERS)) return rows
  const unname = await projectUnnamer(projectId)
  return rows.map((row) => ({
    ...row,
    label: null,
    link: null,
    questionnaire: null,
    exclusion: row.exclusion && { ...row.exclusion, reason: unname(row.exclusion.reason) },
  }))
}
