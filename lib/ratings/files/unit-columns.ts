import { extraCells, extraColumns, type ExtraColumn } from '../../formats/extra-columns'
import { errorAt, quoted, type Place } from '../../formats/place'
import { referenceColumns, referencesIn } from '../../formats/references'
import type { Mapping } from '../../formats/roles'
import type { Sample } from '../../formats/sample'
import { listOf } from '../../stats/format'
import type { Unit } from '../evaluation'

type Cells = Place & { headers: string[]; cells: (string | undefined)[] }

/** Where a file keeps the references, and which of its columns have no role. */
export interface FurtherColumns {
  headers: string[]
  references: number[]
  extra: ExtraColumn[]
}

/** Gives units their references and extra columns. A column that differs between a unit's rows describes no text. */
export class UnitColumns {
  private readonly varying = new Set<string>()
  private readonly leftOut = new Map<string, string>()

  constructor(
    private readonly chosen: Mapping = {},
    private readonly trusted = false,
  ) {}

  locate(row: Cells, taken: string[], sample: Sample): FurtherColumns {
    const references = referenceColumns(row.headers, taken, this.chosen, this.trusted ? undefined : sample)
    const used = row.headers.flatMap((header, at) => (taken.includes(header) || references.includes(at) ? [at] : []))
    return {
      headers: row.headers,
      references,
      extra: extraColumns(row, used, (message) => this.leftOut.set(message, message)),
    }
  }

  /** Some sheets fill these cells on the first of a unit's rows only, so an empty one changes nothing. */
  add(unit: Unit, row: Cells, { references: positions, extra }: FurtherColumns): void {
    if (positions.length > 0 && !unit.references) {
      const { references, fault } = referencesIn(row.cells, positions)
      if (fault) throw errorAt(row, fault)
      if (references.length > 0) unit.references = references
    }
    const open = extra.filter(({ name, at }) => !this.varying.has(name) && row.cells[at] !== unit.columns?.[name])
    if (open.length === 0) return
    const cells = extraCells(row, open, (name, message) => this.leftOut.has(name) || this.leftOut.set(name, message))
    for (const [name, before] of Object.entries(unit.columns ?? {})) {
      if (Object.hasOwn(cells, name) && cells[name] !== before) this.varying.add(name)
    }
    unit.columns = { ...unit.columns, ...cells }
  }

  /** Removes the columns that varied, and returns notes on what was left out. */
  finish(units: Unit[]): string[] {
    for (const unit of units) {
      const kept = Object.entries(unit.columns ?? {}).filter(([name]) => !this.varying.has(name))
      if (kept.length > 0) unit.columns = Object.fromEntries(kept)
      else delete unit.columns
    }
    const varying = listOf([...this.varying].map(quoted))
    const note = `Columns that differ between the ratings of one text were left out: ${varying}.`
    return [...this.leftOut.values(), ...(this.varying.size > 0 ? [note] : [])]
  }
}
