import { isDeepStrictEqual } from 'node:util'
import { ParaPanelError, type Remedy } from '@/core/error'
import type { Prisma, Tx } from '../db/client'
import { extraLimits } from '../formats/extra-columns'
import { MOST_OWN_SCORES } from '../formats/own-scores'
import { errorAt, type Place, quoted } from '../formats/place'
import { quotedList } from '../formats/roles'
import { applyChanges, type Changes } from '../operations/additions'
import { addColumnNames, type Columns } from './dataset-columns'
import { markChanged } from './dataset-version'
import { ownScoreName } from './own-score-name'
import type { IndexedOutput, IndexedSource } from './source-index'

/** What a record may bring besides its texts. */
export interface Bearer extends Place {
  references?: string[]
  columns?: Columns
  scores?: Record<string, number>
}

export interface ExtrasOptions {
  /** Whether a column belongs to the source. By default, all do. */
  ofSource?(column: string): boolean
  /** The systems of the upload. A source takes a new column only if the upload speaks for all of its outputs. */
  systems?: string[]
  /** The headers of the scores that are better when lower. */
  lowerIsBetter?: string[]
  /** Whether the upload may overwrite references, cells and scores that differ from its own. */
  replace?: boolean
  onWarning?(message: string): void
}

const replacing: Remedy = {
  form: 'To overwrite them, choose “Replace what the data set has” (in the API, `replace=true`).',
  command: 'Nothing was changed.',
}

const cellOf = (columns: Columns, name: string): string | undefined =>
  Object.hasOwn(columns, name) ? columns[name] : undefined

/**
 * The references, extra columns and own scores of one upload. New sources and outputs are stored with theirs. What
 * rows gain that were there before is put aside until `accept`.
 */
export class Extras {
  /** The items that got references. */
  readonly referenced = new Set<string>()
  /** How many own scores and how many cells of extra columns it has added or replaced. */
  readonly added = { scores: 0, cells: 0 }
  /** By header. */
  readonly metrics = new Map<string, { id: number; name: string; lowerIsBetter: boolean }>()
  readonly columnNames = new Set<string>()

  private readonly contradicted = new Set<string>()
  private otherSystems?: Set<number>

  // What the current chunk has brought.
  private readonly sources = new Map<number, Changes['sources'][number]>()
  private readonly outputs = new Map<number, Columns>()
  private readonly scored = new Map<number, { record: Bearer; isNew: boolean }>()

  constructor(
    private readonly datasetId: string,
    private readonly options: ExtrasOptions = {},
  ) {}

  /** Call it before the first record of each chunk. */
  async begin(tx: Tx): Promise<void> {
    if (this.otherSystems) return
    const { systems } = this.options
    const others = systems
      ? await tx.system.findMany({ where: { datasetId: this.datasetId, name: { notIn: systems } } })
      : []
    this.otherSystems = new Set(others.map(({ id }) => id))
  }

  /** Gives a source the record's references, and those of its columns that belong there. */
  forSource(source: IndexedSource, record: Bearer): void {
    const { references = [], columns = {} } = record
    if (references.length > 0 && !isDeepStrictEqual(references, source.references)) {
      if (source.references.length > 0 && !this.options.replace)
        throw errorAt(record, `item ${quoted(source.item)} already has other references.`, 'conflict', replacing)
      this.setReferences(source, references)
    }
    const speaksForAll = [...source.pairs.keys()].every((id) => !this.otherSystems?.has(id))
    for (const [name, value] of Object.entries(columns)) {
      this.columnNames.add(name)
      if (!speaksForAll || this.options.ofSource?.(name) === false) continue
      if (!this.takes(cellOf(source.columns, name), name, value)) continue
      source.columns = { ...source.columns, [name]: value }
      this.changeSource(source, { columns: source.columns })
    }
  }

  setReferences(source: IndexedSource, references: string[]): void {
    source.references = references
    this.referenced.add(source.item)
    this.changeSource(source, { references })
  }

  /** The columns that a new output is stored with: those that its source does not have with the same value. */
  ofNewOutput(source: IndexedSource, { columns = {} }: Bearer): Columns | undefined {
    const own = Object.entries(columns).filter(([name, value]) => cellOf(source.columns, name) !== value)
    this.added.cells += own.length
    return own.length > 0 ? Object.fromEntries(own) : undefined
  }

  /** Gives an output that is already stored the record's columns and scores. */
  forOutput(source: IndexedSource, output: IndexedOutput, record: Bearer): void {
    for (const [name, value] of Object.entries(record.columns ?? {})) {
      this.columnNames.add(name)
      if (!this.takes(cellOf(output.columns, name) ?? cellOf(source.columns, name), name, value)) continue
      output.columns = { ...output.columns, [name]: value }
      this.outputs.set(output.id, output.columns)
    }
    if (record.scores && !this.scored.has(output.id)) this.scored.set(output.id, { record, isNew: false })
  }

  scoreNewOutput(outputId: number, record: Bearer): void {
    if (record.scores) this.scored.set(outputId, { record, isNew: true })
  }

  /** Call it after the last record of each chunk. */
  async save(tx: Tx): Promise<void> {
    const { hidden, shown } = await this.sortScores(tx)
    await applyChanges(tx, { scores: hidden })
    const changes: Changes = {
      sources: [...this.sources.values()],
      outputs: [...this.outputs].map(([id, columns]) => ({ id, columns })),
      scores: shown,
    }
    for (const chunk of [this.sources, this.outputs, this.scored]) chunk.clear()
    if (changes.sources.length + changes.outputs.length + shown.length === 0) return
    await tx.pendingAddition.create({
      data: { datasetId: this.datasetId, changes: changes as unknown as Prisma.InputJsonValue },
      select: { id: true },
    })
  }

  /** Belongs in the transaction that reveals the upload. Returns whether `settleAdditions` has work to do. */
  async accept(tx: Tx): Promise<boolean> {
    const { datasetId } = this
    if ((await addColumnNames(tx, datasetId, [...this.columnNames])) > extraLimits.columns) {
      const cause = `A data set may have ${extraLimits.columns} extra columns. Leave out some of this file’s.`
      throw new ParaPanelError('too-large', cause)
    }
    for (const { id, lowerIsBetter } of this.metrics.values())
      await tx.ownMetric.update({ where: { id }, data: { hidden: false, lowerIsBetter } })
    await markChanged(tx, datasetId)
    return (await tx.pendingAddition.updateMany({ where: { datasetId }, data: { accepted: true } })).count > 0
  }

  /** Which scores and columns it has kept, in plain words. */
  describe(): string[] {
    const metrics = [...this.metrics].map(([header, metric]) => ({ header, ...metric }))
    const better = (['higher', 'lower'] as const).flatMap((way) => {
      const names = metrics.filter(({ lowerIsBetter }) => lowerIsBetter === (way === 'lower')).map(({ name }) => name)
      return names.length > 0 ? `Your own scores, better when ${way}: ${quotedList(names)}.` : []
    })
    return [
      ...better,
      ...metrics.flatMap(({ header, name }) =>
        name === header ? [] : `The column ${quoted(header)} is called ${quoted(name)} here.`,
      ),
      ...(this.columnNames.size > 0 ? [`Kept as extra columns: ${quotedList([...this.columnNames])}.`] : []),
    ]
  }

  /** Says which columns kept values that the upload contradicts. */
  warn(): void {
    if (this.contradicted.size === 0) return
    const names = quotedList([...this.contradicted])
    this.options.onWarning?.(`The data set already has other values in ${names}, and has kept them. ${replacing.form}`)
  }

  private takes(known: string | undefined, name: string, value: string): boolean {
    if (known === value) return false
    const takes = known === undefined || Boolean(this.options.replace)
    if (takes) this.added.cells++
    else this.contradicted.add(name)
    return takes
  }

  /** A source without an id has not been stored yet, and will be with all that it has by then. */
  private changeSource({ id }: IndexedSource, change: Omit<Changes['sources'][number], 'id'>): void {
    if (id !== undefined) this.sources.set(id, { ...this.sources.get(id), id, ...change })
  }

  /** The chunk's scores that are new or are to be replaced: those of hidden outputs, and those of shown ones. */
  private async sortScores(tx: Tx): Promise<Record<'hidden' | 'shown', Changes['scores']>> {
    const sorted: Record<'hidden' | 'shown', Changes['scores']> = { hidden: [], shown: [] }
    const outputIds = [...this.scored].flatMap(([id, { isNew }]) => (isNew ? [] : [id]))
    const rows = outputIds.length > 0 ? await tx.ownScore.findMany({ where: { outputId: { in: outputIds } } }) : []
    const stored = new Map(rows.map(({ outputId, metricId, value }) => [`${outputId} ${metricId}`, value]))
    for (const [outputId, { record, isNew }] of this.scored) {
      for (const [header, value] of Object.entries(record.scores ?? {})) {
        const { id: metricId } = this.metrics.get(header) ?? (await this.findMetric(tx, header, record))
        const known = stored.get(`${outputId} ${metricId}`)
        if (known === value) continue
        if (known !== undefined && !this.options.replace) {
          const cause = `the data set already has scores in ${quoted(header)}: here ${known}, and not ${value}.`
          throw errorAt(record, cause, 'conflict', replacing)
        }
        sorted[isNew ? 'hidden' : 'shown'].push({ outputId, metricId, value })
        this.added.scores++
      }
    }
    return sorted
  }

  private async findMetric(tx: Tx, header: string, place: Place): Promise<{ id: number }> {
    const { datasetId } = this
    const name = ownScoreName(header)
    if ([...this.metrics.values()].some((metric) => metric.name === name))
      throw errorAt(place, `two columns of scores would both be called ${quoted(name)}. Rename one.`)
    const known = await tx.ownMetric.findMany({ where: { datasetId } })
    let metric = known.find((one) => one.name === name)
    if (!metric && known.length >= MOST_OWN_SCORES)
      throw errorAt(place, `a data set may have ${MOST_OWN_SCORES} own scores. Remove some first.`, 'too-large')
    metric ??= await tx.ownMetric.create({ data: { datasetId, name, hidden: true } })
    const lowerIsBetter = metric.lowerIsBetter || Boolean(this.options.lowerIsBetter?.includes(header))
    this.metrics.set(header, { id: metric.id, name, lowerIsBetter })
    return metric
  }
}
