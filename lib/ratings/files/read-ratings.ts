import type { ZodType } from 'zod'
import { kindOf } from '@/core/questions/question'
import { errorAt, errorIn, quoted, type Place } from '../../formats/place'
import { DEFAULT_SYSTEM, nameFault } from '../../formats/read-pairs'
import { cleanCell, openTable, type ReadOptions, type Row } from '../../formats/read-table'
import { plainName } from '../../formats/roles'
import { inputName, type Input } from '../../formats/unpack'
import type { Scale } from '../../stats/panel'
import { bareScale, MOST_POINTS, type RatedCriterion } from '../criterion'
import { byName, type Evaluation } from '../evaluation'
import { RatingLog } from '../rating-log'
import { repeatRules, type RepeatRule } from '../repeat-rules'
import { lookAlikes } from './look-alikes'
import { isMissingWord, parseNumber } from './parse-number'
import type { Scales } from './parse-scales'
import {
  layoutColumns,
  ratingRoles,
  scoreColumns,
  type RatingRole,
  type ScoreColumn,
  type WideOptions,
} from './rating-layout'

export interface RatingOptions extends Pick<ReadOptions, 'columns' | 'encoding'>, WideOptions {
  scales?: Scales
  repeated?: RepeatRule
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

/** Reads any number of files as one set of ratings. */
export class RatingReader {
  private readonly log = new RatingLog()
  private readonly criteria = new Map<string, RatedCriterion<'scale'>>()
  /** The answers that each criterion allows, where its scale was stated. */
  private readonly allowed = new Map<string, ZodType>()
  /** Where each rater first appears. Notes go into exports, which must not hold raters' names. */
  private readonly raterLines = new Map<string, number>()
  /** What was read in a way that the user may not expect. It goes into the report. */
  private readonly warnings: string[] = []
  private missingWords = 0
  private otherOutput?: Place

  constructor(private readonly options: RatingOptions) {}

  async read(input: Input): Promise<void> {
    const { options } = this
    const table = await openTable(input, ratingRoles, {
      ...options,
      columns: layoutColumns(options),
      onWarning: (warning) => this.warnings.push(warning),
    })
    let layout: { headers: string[]; columns: ScoreColumn[] } | undefined
    for await (const row of table.rows) {
      if (row.headers !== layout?.headers) {
        layout = { headers: row.headers, columns: scoreColumns(row.file, row.headers, table.mapping, options) }
      }
      this.addRow(row, layout.columns)
    }
  }

  private addRow(row: Row<RatingRole>, columns: ScoreColumn[]): void {
    const { values } = row
    const name = (role: string, text: string) => {
      const fault = nameFault(role, text)
      if (fault) throw errorAt(row, fault)
      return text
    }
    let unit: number | undefined
    for (const column of columns) {
      const cell = cleanCell(row.cells[column.at] ?? '')
      if (cell === '') continue
      if (isMissingWord(cell)) {
        this.missingWords++
        continue
      }
      const system = name('system', values.system ?? DEFAULT_SYSTEM)
      const rater = name('rater', column.rater ?? values.rater ?? '')
      const criterion = name('criterion', column.criterion ?? values.criterion ?? DEFAULT_CRITERION)
      unit ??= this.addUnit(row, name('item', values.item ?? ''), system)
      this.log.add({ unit, system, rater, criterion, score: this.scoreOf(cell, criterion, row) }, row)

      if (!this.raterLines.has(rater)) this.raterLines.set(rater, row.line)
      const simulated = /^(true|yes|1)$/i.test(values.simulated ?? '')
      const excluded = filled(values.rater_excluded?.replace(/^(false|no|0)$/i, ''))
      if (simulated || excluded) this.log.raters.set(rater, { name: rater, simulated, excluded })
    }
  }

  private addUnit(row: Row<RatingRole>, item: string, system: string): number {
    const { source, output } = row.values
    const pair = filled(row.values.pair)
    const { systemSeparator } = this.options
    const named = systemSeparator
      ? system
          .split(systemSeparator)
          .map((part) => part.trim())
          .filter(Boolean)
      : []
    const systems = named.length > 0 ? [...new Set(named)].sort(byName) : [system]
    const unit = this.log.addUnit({ item, systems, pair, source, output })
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

  private scoreOf(cell: string, name: string, place: Place): number {
    // Survey tools write a point with its words, as in "4 - Good".
    const score = parseNumber(cell.replace(/[-–:=(]\s*\p{L}.*$/su, '').trimEnd())
    if (!Number.isInteger(score) || Math.abs(score) > 1e9) {
      throw errorAt(
        place,
        `the score ${quoted(cell)} is not a whole number. Leave the cell empty for a missing rating.`,
      )
    }
    const criterion = this.criteria.get(name) ?? this.addCriterion(name, score, place)
    if (criterion.scaleInferred) {
      criterion.min = Math.min(criterion.min, score)
      criterion.max = Math.max(criterion.max, score)
      if (criterion.max - criterion.min >= MOST_POINTS)
        throw errorAt(place, `with the score ${score}, the scale has too many points. Is that the right column?`)
    } else if (!this.allowed.get(name)!.safeParse(score).success) {
      const scale = `${criterion.min}..${criterion.max}`
      throw errorAt(place, `the score ${score} is outside the scale ${scale} of ${quoted(name)}.`)
    }
    return score
  }

  private addCriterion(name: string, firstScore: number, place: Place): RatedCriterion<'scale'> {
    if (this.criteria.size >= MOST_CRITERIA)
      throw errorAt(place, `there are more than ${MOST_CRITERIA} criteria. Is that the right column?`)
    const scales = this.options.scales ?? new Map<string, Scale>()
    const nearly = [...scales].find(([key]) => key && plainName(key) && plainName(key) === plainName(name))
    const scale = scales.get(name) ?? nearly?.[1] ?? scales.get('')
    const criterion = scale
      ? bareScale(name, scale)
      : { ...bareScale(name, [firstScore, firstScore]), scaleInferred: true }
    if (scale) this.allowed.set(name, kindOf(criterion).answer(criterion))
    this.criteria.set(name, criterion)
    return criterion
  }

  /** A bundle knows its criteria's order and wording and more of its raters, some of which may have no ratings. */
  finish(file: string, known?: Pick<Evaluation, 'criteria' | 'raters'>): Evaluation {
    const { criteria: columns, scales, repeated: rule = 'refuse' } = this.options
    if (this.log.size === 0 && !known) throw errorIn(file, 'there are no ratings below the header.')
    const found = [...this.criteria.values()]
    const criteria = known?.criteria ?? (columns?.length ? found : found.sort((a, b) => byName(a.name, b.name)))
    const names = criteria.map(({ name }) => name)
    const strays = [...(scales?.keys() ?? []), ...this.criteria.keys()]
    const stray = strays.find((key) => key && !names.some((name) => plainName(name) === plainName(key)))
    if (stray)
      throw errorIn(file, `there is no criterion ${quoted(stray)}. The criteria are ${names.map(quoted).join(', ')}.`)

    for (const rater of known?.raters ?? []) this.log.raters.set(rater.name, rater)
    const { repeated, ...ratings } = this.log.finish(names, rule)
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
    if (this.missingWords > 0)
      notes.push(`Scores such as “NA” (${this.missingWords.toLocaleString('en')}) were read as missing ratings.`)
    if (this.otherOutput) {
      const { file, line } = this.otherOutput
      notes.push(
        `${file}, line ${line}: this item and system had another output before. Their ratings count as ratings of one text; a "pair" column would keep them apart.`,
      )
    }
    return { about: { title: file, notes }, criteria, ...ratings, metrics: [] }
  }
}
