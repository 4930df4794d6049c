import type { Remedy } from '@/core/error'
import { isMissingWord, parseNumber } from '../../formats/parse-number'
import { errorAt, errorIn, quoted, type Place } from '../../formats/place'
import { DEFAULT_SYSTEM, nameFault } from '../../formats/read-pairs'
import { cleanCell, openTable, type ReadOptions, type Row, type Table } from '../../formats/read-table'
import { withoutReferenceRoles } from '../../formats/references'
import { plainName, type Roles } from '../../formats/roles'
import type { Sample } from '../../formats/sample'
import { inputName, type Input } from '../../formats/unpack'
import { count } from '../../stats/format'
import { byName, type Evaluation, type Unit } from '../evaluation'
import { RatingLog } from '../rating-log'
import { repeatRules } from '../repeat-rules'
import { kindRoles, type AnswerReader, type ReadAnswer } from './kinds/answer-reader'
import { fileKinds, readers, statedFor, type FileKind } from './kinds/list'
import { lookAlikes } from '../../formats/look-alikes'
import { describePlan } from './describe-plan'
import type { Plan, Proposal, SampledSheet, ScoreColumn, ShapeOptions } from './layouts/plan'
import { isSurvey, planReading } from './layouts/plan-reading'
import { surveyRoles } from './layouts/survey'
import { ratingRoles, type RatingRole } from './rating-roles'
import { contentTest, missingTest } from './score-cell'
import { commaTest } from './two-choices'
import { UnitColumns, type FurtherColumns } from './unit-columns'

export interface RatingOptions extends Pick<ReadOptions, 'columns' | 'encoding' | 'trusted' | 'onRead'>, ShapeOptions {
  /** Who reads the advice in the notes: the user of a form, by default, or of the command. */
  advice?: keyof Remedy
  /** With `+`, the system `3+10` is a text that systems 3 and 10 share. */
  systemSeparator?: string
}

/** The criterion of a file that names none. */
export const DEFAULT_CRITERION = 'score'
const MOST_CRITERIA = 100

const filled = (cell?: string) => (cell && !isMissingWord(cell) ? cell : undefined)

/** Reads a file of ratings, long or wide. */
export async function readRatings(input: Input, options: RatingOptions = {}): Promise<Evaluation> {
  const reader = new RatingReader(options)
  await reader.read(input)
  return reader.finish(inputName(input))
}

/** A file of ratings whose columns have been decided, and whose rows are still to be read. */
export interface OpenRatings {
  table: Table<RatingRole>
  plan: Plan
  /** Which column is what, in words. */
  account: string
}

interface Layout extends Plan {
  /** By the reader of a row's answer, since the columns of one kind are extra columns to another. */
  further: Map<AnswerReader, FurtherColumns>
  sample: Sample
  /** Whether "4,5" could be two choices. */
  isAmbiguous(cell: string): boolean
  /** The kind that Label Studio's choices under this name turn out to be. */
  kindOfChoices?(criterion: string, cell: string): FileKind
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
  readonly warnings: string[] = []
  private otherOutput?: Place
  /** The first record that has a key for each of these, and the first that has none. Only JSON can have both. */
  private readonly keyed: Record<'criterion' | 'system', { present?: Place; absent?: Place }> = {
    criterion: {},
    system: {},
  }
  private readonly scales = new Set<AnswerReader>()
  private readonly isMissing: (cell: string) => boolean
  private missingCodes = 0
  /** That of the sheet whose rows are being read. */
  private layout?: Layout

  constructor(private readonly options: RatingOptions) {
    this.unitColumns = new UnitColumns(options.columns, options.trusted)
    this.isMissing = missingTest(options.missing)
  }

  /** How many ratings have been read. */
  get size(): number {
    return this.log.size
  }

  async read(input: Input, roles?: Roles<RatingRole>): Promise<void> {
    const { table, account } = await this.open(input, { roles })
    if (!table.problem) this.options.onRead?.(account)
    for await (const row of table.rows) this.addRow(row)
  }

  /** For a preview, `anyColumns` gives the rows even if they cannot be read as ratings. */
  async open(input: Input, how: { roles?: Roles<RatingRole>; anyColumns?: boolean } = {}): Promise<OpenRatings> {
    const { options } = this
    const survey = isSurvey(options)
    const usual = options.pattern?.includes('{item}') ? { ...ratingRoles, item: {} } : ratingRoles
    const table = await openTable(input, how.roles ?? ((survey ? surveyRoles : usual) as Roles<RatingRole>), {
      ...options,
      anyColumns: how.anyColumns,
      columns: withoutReferenceRoles(options.columns),
      onRead: undefined,
      onWarning: (warning, remedy) =>
        this.warnings.push(remedy ? `${warning} ${remedy[options.advice ?? 'form']}` : warning),
      settle: (sheet, chosen) => (this.layout = layoutOf(sheet, planReading(sheet, chosen, options), options)),
    })
    const plan = this.layout!
    const headerless: Proposal = { reading: 'no header', options: { noHeader: true } }
    const proposals = table.lacksHeader ? [headerless] : plan.proposals
    return { table, plan: { ...plan, proposals }, account: describePlan(table, plan, survey) }
  }

  private readerOf(name: string, row: Row<RatingRole>, column: ScoreColumn, cell: string): AnswerReader {
    const known = this.readers.get(name)
    if (known) return known
    if (this.readers.size >= MOST_CRITERIA)
      throw errorAt(row, `there are more than ${MOST_CRITERIA} criteria. Is that the right column?`)
    const { kind: usual, kindOfChoices } = this.layout!
    const given = filled(row.values.criterion_kind)
    const written = given === 'category' && kindOfChoices ? kindOfChoices(name, cell) : given
    const kind =
      statedFor(name, this.options.kinds) ??
      (written ? fileKinds.find((each) => each === written) : (column.kind ?? usual))
    if (!kind)
      throw errorAt(row, `${quoted(written!)} is not a kind of question. The kinds are ${fileKinds.join(', ')}.`)
    const reader = readers[kind](name, this.options)
    if (kind === 'scale') this.scales.add(reader)
    return this.readers.set(name, reader).get(name)!
  }

  /** A cell, or nothing if it is a code for a missing rating. */
  private unlessMissing(cell: string): string {
    if (cell === '' || !this.isMissing(cell)) return cell
    this.missingCodes++
    return ''
  }

  addRow(row: Row<RatingRole>): void {
    const { values, positions } = row
    const layout = this.layout!
    const name = (role: string, text: string) => {
      const fault = nameFault(role, text)
      if (fault) throw errorAt(row, fault)
      return text
    }
    const raw = (role: 'source' | 'output') => row.cells[positions[role] ?? -1]
    if (layout.kind === 'comparison')
      for (const role of ['choice', 'rank'] as const) values[role] &&= this.unlessMissing(values[role])
    let rowUnit: number | undefined
    for (const column of layout.answers) {
      const cell = this.unlessMissing(cleanCell(row.cells[column.at] ?? ''))
      const criterion = column.criterion ?? values.criterion ?? DEFAULT_CRITERION
      const rater = column.rater ?? values.rater ?? (positions.rater === undefined ? `row ${row.line}` : '')
      const reader = this.readerOf(criterion, row, column, cell)
      if (this.scales.has(reader) && layout.isAmbiguous(cell)) {
        const both = `the number ${cell.replace(',', '.')} or the two choices ${cell.replace(',', ' and ')}`
        throw errorAt(
          row,
          `the score ${quoted(cell)} could be ${both}. Write decimals with a point, or keep one choice.`,
        )
      }
      for (const { of, score, detail } of reader.read({ row, cell, rater, raw })) {
        const system = name('system', of?.system ?? column.system ?? values.system ?? DEFAULT_SYSTEM)
        this.checkKey('criterion', row)
        if (!of) this.checkKey('system', row)
        this.answered.add(name('criterion', criterion))
        if (!this.raterLines.has(rater)) this.raterLines.set(name('rater', rater), row.line)
        if (of || column.item || column.system || rowUnit === undefined) {
          const output = column.system ? undefined : values.output
          rowUnit = this.addUnit(row, name('item', column.item ?? values.item ?? ''), of ?? { system, output })
          this.unitColumns.add(this.log.units[rowUnit], row, this.furtherColumns(row, layout, reader))
        }
        this.log.add({ unit: rowUnit, system, rater, criterion, score, detail }, row)

        const simulated = /^(true|yes|1)$/i.test(values.simulated ?? '')
        const excluded = filled(values.rater_excluded?.replace(/^(false|no|0)$/i, ''))
        if (simulated || excluded) this.log.raters.set(rater, { name: rater, simulated, excluded })
      }
    }
  }

  /** A record without its criterion would make a criterion of its own, called "score". */
  private checkKey(role: 'criterion' | 'system', row: Row<RatingRole>): void {
    const seen = this.keyed[role]
    seen[row.values[role] === undefined ? 'absent' : 'present'] ??= row
    if (role === 'criterion' && seen.absent && seen.absent.file === seen.present?.file)
      throw errorAt(seen.absent, 'the record has no criterion, though others have one.')
  }

  private furtherColumns(
    row: Row<RatingRole>,
    { answers, leftOut, further, sample }: Layout,
    reader: AnswerReader,
  ): FurtherColumns {
    if (further.get(reader)?.headers !== row.headers) {
      const used = (role: string) => !Object.hasOwn(kindRoles, role) || reader.roles.some((own) => own === role)
      const roles = Object.entries(row.positions).flatMap(([role, at]) => (used(role) ? [at] : []))
      const taken = [...roles, ...answers.map(({ at }) => at), ...leftOut].map((at) => row.headers[at])
      further.set(reader, this.unitColumns.locate(row, taken, sample))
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

  /** Adds a bundle's texts that no row rates. */
  keepUnrated(units: Unit[]): void {
    for (const unit of units) this.log.keep(this.log.addUnit(unit))
  }

  /**
   * A bundle knows its criteria's order and wording and more of its raters, some of which may have no ratings.
   * Unless the file was read `whole`, what the user named may be yet to come.
   */
  finish(file: string, known?: Pick<Evaluation, 'criteria' | 'raters'>, whole = true): Evaluation {
    const { criteria: columns, scales, kinds, labels, missing = [], repeated: rule = 'refuse' } = this.options
    if (this.log.size === 0 && !known && whole) throw errorIn(file, 'there are no ratings below the header.')
    const read = [...this.readers.values()].map((reader) => reader.finish())
    const found = [...this.answered].map((name) => read.find(({ criterion }) => criterion.name === name)!.criterion)
    const criteria = known?.criteria ?? (columns?.length ? found : found.sort((a, b) => byName(a.name, b.name)))
    const names = criteria.map(({ name }) => name)
    const strays = [...(scales?.keys() ?? []), ...(kinds?.keys() ?? []), ...(labels?.keys() ?? []), ...this.answered]
    const stray = strays.find((key) => key && !names.some((name) => plainName(name) === plainName(key)))
    if (stray && whole)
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
    if (missing.length > 0)
      notes.push(
        `Answers of ${missing.map(quoted).join(' or ')} (${count(this.missingCodes)}) were read as missing ratings.`,
      )
    const { present, absent } = this.keyed.system
    if (present && absent)
      notes.push(
        `${absent.file}, line ${absent.line}: the record names no system, though others do. It counts for one called "${DEFAULT_SYSTEM}".`,
      )
    if (this.otherOutput) {
      const { file, line } = this.otherOutput
      notes.push(
        `${file}, line ${line}: this item and system had another output before. Their ratings count as ratings of one text; a "pair" column would keep them apart.`,
      )
    }
    return { about: { title: file, notes }, criteria, ...ratings, metrics: [] }
  }
}

function layoutOf(sheet: SampledSheet, plan: Plan, options: RatingOptions): Layout {
  const [criterion, score] = ['criterion', 'score'].map((header) => sheet.headers.indexOf(header))
  /** Choices such as "1" to "5" are a scale. */
  const kindOfChoices = (name: string, first: string): FileKind => {
    const cells = sheet.sample.flatMap((row) => (row[criterion] === name ? [row[score]] : []))
    return options.kinds?.get('') !== 'category' && contentTest(options)([first, ...cells]) === 'scores'
      ? 'scale'
      : 'category'
  }
  const isFromLabelStudio = sheet.format.endsWith('Label Studio') && !sheet.answers
  return {
    ...plan,
    sample: sheet.sample,
    further: new Map(),
    isAmbiguous: commaTest(sheet, plan.answers),
    ...(isFromLabelStudio && { kindOfChoices }),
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
