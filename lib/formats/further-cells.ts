import { extraCells, extraColumns, type ExtraColumn } from './extra-columns'
import { type ScoreColumn, scoreColumns, scoresIn, scoresProblem } from './own-scores'
import { errorIn } from './place'
import type { ReadOptions, Row, Table } from './read-table'
import { referenceColumns, referenceProblem, referencesIn } from './references'

/** What a row of pairs or texts holds besides the cells of its roles. */
export interface FurtherCells {
  /** What people wrote for this source. Absent if the file has no such column, and empty if this row has none. */
  references?: string[]
  /** The cells of the columns that have no role, by header. An empty cell has no entry. */
  columns?: Record<string, string>
  /** The researcher's own scores, from the columns that `scores` names. A missing one has no entry. */
  scores?: Record<string, number>
}

export interface FurtherOptions extends ReadOptions {
  /** The headers of columns that hold the researcher's own scores. */
  scores?: string[]
  /** Hears once which headers hold references, and which are kept as extra columns. */
  onFurther?: (found: { references: string[]; extra: string[] }) => void
}

interface Layout {
  headers: string[]
  references: number[]
  scores: ScoreColumn[]
  extra: ExtraColumn[]
}

/**
 * Reads each row's further cells. Only the columns of the `roles` are left out of them. `fault` is why the row cannot
 * be used.
 */
export function furtherCellsOf<Role extends string>(
  table: Table<Role>,
  roles: Role[],
  options: FurtherOptions,
): (row: Row<Role>) => FurtherCells & { fault?: string } {
  const { columns, scores: chosen = [] } = options
  const warned = new Set<string>()
  function warnOnce(about: string, message: string): void {
    if (!warned.has(about)) options.onWarning?.(message)
    warned.add(about)
  }

  function layoutOf({ file, headers, positions }: Row<Role>): Layout {
    const taken = roles.flatMap((role) => positions[role] ?? [])
    const sample = file === table.file ? table.sample : undefined
    const references = referenceColumns(
      headers,
      taken.map((at) => headers[at]),
      columns,
      sample,
    )
    const problem = referenceProblem(headers, columns) ?? scoresProblem(headers, chosen, [...taken, ...references])
    if (problem) throw errorIn(file, problem)
    const scores = scoreColumns(headers, chosen)
    const used = [...taken, ...references, ...scores.map(({ at }) => at)]
    const extra = extraColumns({ file, headers }, used, (message) => warnOnce(message, message))
    if (!layout)
      options.onFurther?.({ references: references.map((at) => headers[at]), extra: extra.map(({ name }) => name) })
    return { headers, references, scores, extra }
  }

  let layout: Layout | undefined
  return (row) => {
    if (layout?.headers !== row.headers) layout = layoutOf(row)
    const { references, fault: referenceFault } = referencesIn(row.cells, layout.references)
    const { scores, fault = referenceFault } = scoresIn(row.cells, layout.scores)
    if (fault) return { fault }
    return {
      ...(layout.references.length > 0 && { references }),
      ...(layout.extra.length > 0 && { columns: extraCells(row, layout.extra, warnOnce) }),
      ...(layout.scores.length > 0 && { scores }),
    }
  }
}
