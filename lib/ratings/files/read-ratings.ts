import { isMissingWord, parseNumber } from '../../formats/parse-number'
import { errorAt, errorIn, quoted, type Place } from '../../formats/place'
import { DEFAULT_SYSTEM, nameFault } from '../../formats/read-pairs'
import { cleanCell, openTable, type ReadOptions, type Row } from '../../formats/read-table'
import { withoutReferenceRoles } from '../../formats/references'
import { plainName, type Mapping, type Roles } from '../../formats/roles'
import { inputName, type Input } from '../../formats/unpack'
import { byName, type Evaluation, type Unit } from '../evaluation'
import { RatingLog } from '../rating-log'
import { repeatRules } from '../repeat-rules'
import { kindRoles, type AnswerReader, type ReadAnswer } from './kinds/answer-reader'
import { fileKinds, kindOfColumns, readers, statedFor, type FileKind, type KindOptions } from './kinds/list'
import { lookAlikes } from '../../formats/look-alikes'
import {
  layoutColumns,
  ratingRoles,
  scoreColumns,
  type RatingRole,
  type ScoreColumn,
  type WideOptions,
} from './rating-layout'
import { UnitColumns, type FurtherColumns } from './unit-columns'

export interface RatingOptions extends Pick<ReadOptions, 'columns' | 'encoding' | 'trusted'>, WideOptions, KindOptions {
  /** With `+`, the system `3+10` is a text that systems 3 and 10 share. */
  systemSeparator?: string
}

/** The criterion of a file that names none. */
const DEFAULT_CRITERION = 'score'
const MOST_CRITERIA = 100

const filled = (cell?: string) => (cell && !isMissingWord(cell) ? cell : undefined)

/** Reads a file of ratings, long or wide. */
export async function readRatings(input: Input, options: RatingOptions = {}): Promise<Evaluation> {
  const reader = new RatingReader(options)
  await reader.read(input)
  return reader.finish(inputName(input))
}

interface Layout {
  headers: string[]
  mapping: Mapping<RatingRole>
  columns: ScoreColumn[]
  /** The kind of the criteria that nobody named. */
  kind: FileKind
  /** By the reader of a row's answer, since the columns of one kind are extra columns to another. */
  further: Map<AnswerReader, FurtherColumns>
}

/** Reads any number of files as one set of ratings. */
export class RatingReader {
  private readonly log = new RatingLog()
  private readonly readers = new Map<string, AnswerReader>()
  /** The criteria that have an answer, in the order of the file. */
  private readonly answered = new Set<string>()
  private readonly unitColumns: UnitColumns
  /** Where each rater first appears. Notes go into exports, which must not hold raters' names. */
  private readonly raterLines = new Map<string, number>()
  /** What was read in a way that the user may not expect. It goes into the report. */
  private readonly warnings: string[] = []
  private otherOutput?: Place

  constructor(private readonly options: RatingOptions) {
    this.unitColumns = new UnitColumns(options.columns)
  }

  async read(input: Input, roles: Roles<RatingRole> = ratingRoles): Promise<void> {
    const { options } = this
    const table = await openTable(input, roles, {
      ...options,
      columns: withoutReferenceRoles(layoutColumns(options)),
      onWarning: (warning) => this.warnings.push(warning),
    })
    let layout: Layout | undefined
    for await (const row of table.rows) {
      if (row.headers !== layout?.headers) layout = this.layoutOf(row, table.mapping)
      this.addRow(row, layout)
    }
  }

  private layoutOf({ file, headers }: Row<RatingRole>, mapping: Mapping<RatingRole>): Layout {
    const { options } = this
    const isWide = Boolean(options.criteria?.length || options.raters?.length)
    // Beside a column of scores, one of ranks or severities may be the researcher's own remark on them.
    const evident = isWide || (mapping.score && !mapping.system_a) ? undefined : kindOfColumns(mapping)
    const kind = options.kinds?.get('') ?? evident ?? 'scale'
    const answersElsewhere = !isWide && !mapping.score && mapping.rater && (evident ?? kind === 'spans')
    const columns = answersElsewhere ? [{ at: -1 }] : scoreColumns(file, headers, mapping, options)
    return { headers, mapping, columns, kind, further: new Map() }
  }

  private readerOf(name: string, row: Row<RatingRole>, usual: FileKind): AnswerReader {
    const known = this.readers.get(name)
    if (known) return known
    if (this.readers.size >= MOST_CRITERIA)
      throw errorAt(row, `there are more than ${MOST_CRITERIA} criteria. Is that the right column?`)
    const written = filled(row.values.criterion_kind)
    const kind = statedFor(name, this.options.kinds) ?? (written ? fileKinds.find((each) => each === written) : usual)
    if (!kind)
      throw errorAt(row, `${quoted(written!)} is not a kind of question. The kinds are ${fileKinds.join(', ')}.`)
    return this.readers.set(name, readers[kind](name, this.options)).get(name)!
  }

  private addRow(row: Row<RatingRole>, layout: Layout): void {
    const { values } = row
    const name = (role: string, text: string) => {
      const fault = nameFault(role, text)
      if (fault) throw errorAt(row, fault)
      return text
    }
    const raw = (role: 'source' | 'output') => row.cells[row.headers.indexOf(layout.mapping[role] ?? '')]
    let rowUnit: number | undefined
    for (const column of layout.columns) {
      const cell = cleanCell(row.cells[column.at] ?? '')
      const criterion = column.criterion ?? values.criterion ?? DEFAULT_CRITERION
      const rater = column.rater ?? values.rater ?? ''
      const reader = this.readerOf(criterion, row, layout.kind)
      for (const { of, score, detail } of reader.read({ row, cell, rater, raw })) {
        const system = name('system', of?.system ?? values.system ?? DEFAULT_SYSTEM)
        this.answered.add(name('criterion', criterion))
        if (!this.raterLines.has(rater)) this.raterLines.set(name('rater', rater), row.line)
        if (of || rowUnit === undefined) {
          rowUnit = this.addUnit(row, name('item', values.item ?? ''), of ?? { system, output: values.output })
          this.unitColumns.add(this.log.units[rowUnit], row, this.furtherColumns(row, layout, reader))
        }
        this.log.add({ unit: rowUnit, system, rater, criterion, score, detail }, row)

        const simulated = /^(true|yes|1)$/i.test(values.simulated ?? '')
        const excluded = filled(values.rater_excluded?.replace(/^(false|no|0)$/i, ''))
        if (simulated || excluded) this.log.raters.set(rater, { name: rater, simulated, excluded })
      }
    }
  }

  private furtherColumns(
    row: Row<RatingRole>,
    { mapping, columns, further }: Layout,
    reader: AnswerReader,
  ): FurtherColumns {
    if (!further.has(reader)) {
      const used = (role: string) => !Object.hasOwn(kindRoles, role) || reader.roles.some((own) => own === role)
      const roles = Object.entries(mapping).flatMap(([role, header]) => (used(role) ? [header] : []))
      further.set(reader, this.unitColumns.locate(row, [...roles, ...columns.map(({ at }) => row.headers[at])]))
    }
    return further.get(reader)!
  }

  private addUnit(row: Row<RatingRole>, item: string, { system, output }: NonNullable<ReadAnswer['of']>): number {
    // A row with two outputs has no one pair.
    const pair = row.values.system_a ? undefined : filled(row.values.pair)
    const { systemSeparator } = this.options
    const named = systemSeparator
      ? system
          .split(systemSeparator)
          .map((part) => part.trim())
          .filter(Boolean)
      : []
    const systems = named.length > 0 ? [...new Set(named)].sort(byName) : [system]
    const unit = this.log.addUnit({ item, systems, pair, source: row.values.source, output, ...samplingOf(row) })
    if (output && output !== this.log.units[unit].output) {
      if (pair)
        throw errorAt(
          row,
          `the pair ${quoted(pair)} of item ${quoted(item)} had another output before. Rows of one pair are ratings of one text.`,
        )
      this.otherOutput ??= row
    }
    return unit
  }

  /** A bundle knows its criteria's order and wording and more of its raters, some of which may have no ratings. */
  finish(file: string, known?: Pick<Evaluation, 'criteria' | 'raters'>): Evaluation {
    const { criteria: columns, scales, kinds, repeated: rule = 'refuse' } = this.options
    if (this.log.size === 0 && !known) throw errorIn(file, 'there are no ratings below the header.')
    const read = [...this.readers.values()].map((reader) => reader.finish())
    const found = [...this.answered].map((name) => read.find(({ criterion }) => criterion.name === name)!.criterion)
    const criteria = known?.criteria ?? (columns?.length ? found : found.sort((a, b) => byName(a.name, b.name)))
    const names = criteria.map(({ name }) => name)
    const strays = [...(scales?.keys() ?? []), ...(kinds?.keys() ?? []), ...this.answered]
    const stray = strays.find((key) => key && !names.some((name) => plainName(name) === plainName(key)))
    if (stray)
      throw errorIn(file, `there is no criterion ${quoted(stray)}. The criteria are ${names.map(quoted).join(', ')}.`)

    for (const rater of known?.raters ?? []) this.log.raters.set(rater.name, rater)
    const { repeated, ...ratings } = this.log.finish(criteria, rule)
    const notes = [
      ...this.warnings,
      ...lookAlikes('criteria', names),
      ...lookAlikes('raters', this.raterLines.keys(), (name) => `on line ${this.raterLines.get(name)}`),
      ...lookAlikes(
        'systems',
        ratings.units.flatMap(({ systems }) => systems),
      ),
      ...lookAlikes('items', new Set(ratings.units.map(({ item }) => item))),
    ]
    if (repeated > 0 && rule !== 'refuse') {
      notes.push(
        `Repeated ratings of one text by one rater (${repeated.toLocaleString('en')}) were resolved by the rule “${rule}”: ${repeatRules[rule].words}.`,
      )
    }
    notes.push(...new Set(read.flatMap((each) => each.notes)), ...this.unitColumns.finish(ratings.units))
    if (this.otherOutput) {
      const { file, line } = this.otherOutput
      notes.push(
        `${file}, line ${line}: this item and system had another output before. Their ratings count as ratings of one text; a "pair" column would keep them apart.`,
      )
    }
    return { about: { title: file, notes }, criteria, ...ratings, metrics: [] }
  }
}

/** How the row's source was drawn, as a study's export says it. */
function samplingOf(row: Row<RatingRole>): Pick<Unit, 'chance' | 'round'> {
  const [chance, round] = [row.values.sampling_chance, row.values.sampling_round].map((cell) =>
    cell ? parseNumber(cell) : undefined,
  )
  if (chance !== undefined && !(chance > 0 && chance <= 1))
    throw errorAt(row, 'the sampling chance is not a number above 0 and up to 1.')
  if (round !== undefined && !(Number.isInteger(round) && round >= 1))
    throw errorAt(row, 'the sampling round is not a whole number from 1.')
  return { ...(chance && { chance }), ...(round && { round }) }
}
