import { createHash } from 'node:crypto'

const USES_BEFORE_NAMING = 20
const MOST_NAMES = 200
const MOST_COUNTED = 2000
const LONGEST_SQL = 10_000

/**
 * Names the statements that run often, so that the database parses and plans them once: for a rater's requests that
 * is more work than running them. A name follows from the SQL alone, which the embedded database relies on.
 */
export function statementNamer(): (sql: string) => string {
  const names = new Map<string, string>()
  const uses = new Map<string, number>()
  return (sql) => {
    if (!names.has(sql) && names.size < MOST_NAMES && sql.length <= LONGEST_SQL) {
      if (uses.size >= MOST_COUNTED) uses.clear()
      const count = (uses.get(sql) ?? 0) + 1
      uses.set(sql, count)
      if (count >= USES_BEFORE_NAMING) names.set(sql, createHash('sha256').update(sql).digest('base64url'))
    }
    return names.get(sql) ?? ''
  }
}
