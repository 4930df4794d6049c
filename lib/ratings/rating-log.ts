import { isDeepStrictEqual } from 'node:util'
import { errorAt, quoted, type Place } from '../formats/place'
import type { RatedCriterion } from './criterion'
import { byName, type Detail, type Evaluation, type RatedSpan, type Rater, type Unit } from './evaluation'
import { repeatRules, type RepeatRule } from './repeat-rules'

/** Numbers names in order of appearance. */
class Names {
  readonly numbers = new Map<string, number>()

  numberOf(name: string): number {
    if (!this.numbers.has(name)) this.numbers.set(name, this.numbers.size)
    return this.numbers.get(name)!
  }

  list(): string[] {
    return [...this.numbers.keys()]
  }
}

export interface LoggedRating {
  /** As returned by `addUnit`. */
  unit: number
  /** The system that the row named. Rows of one pair that name different systems are one judgement. */
  system: string
  rater: string
  criterion: string
  /** As in `Ratings`. Rows that each hold some of a text's spans are added up. */
  score: number
  detail?: Detail
}

/** Collects ratings as they come, in columns of numbers, and puts them in order at the end. */
export class RatingLog {
  readonly units: Unit[] = []
  /** What is known of raters besides their names. */
  readonly raters = new Map<string, Rater>()
  private readonly unitNumbers = new Map<string, number>()
  private readonly names = { rater: new Names(), criterion: new Names(), system: new Names(), file: new Names() }
  private readonly rows: Record<Exclude<keyof LoggedRating, 'detail'> | keyof Place, number[]> = {
    unit: [],
    system: [],
    rater: [],
    criterion: [],
    score: [],
    file: [],
    line: [],
  }
  private readonly unrated: number[] = []
  /** By row. It stays empty for scales. */
  private readonly details: (Detail | undefined)[] = []
  /** One copy of each source, which a file repeats on every row. */
  private readonly sources = new Map<string, string>()

  get size(): number {
    return this.rows.unit.length
  }

  /** The number of the unit, which is new unless its item and its pair (or without one, its systems) are known. */
  addUnit(unit: Unit): number {
    const key = `${unit.item}\0${unit.pair ?? ''}\0${unit.pair ? '' : unit.systems.join('\0')}`
    const number = this.unitNumbers.get(key)
    if (number !== undefined) {
      const known = this.units[number]
      for (const system of unit.systems) if (!known.systems.includes(system)) known.systems.push(system)
      // Some sheets spell the texts out on the first of a unit's rows only.
      known.source ||= unit.source
      known.output ||= unit.output
      return number
    }
    const source = this.sources.get(unit.item)
    if (source === undefined && unit.source) this.sources.set(unit.item, unit.source)
    this.unitNumbers.set(key, this.units.length)
    return (
      this.units.push({ ...unit, systems: [...unit.systems], source: source === unit.source ? source : unit.source }) -
      1
    )
  }

  /** Keeps a unit even if nobody rates it. */
  keep(unit: number): void {
    this.unrated.push(unit)
  }

  add({ unit, system, rater, criterion, score, detail }: LoggedRating, place: Place): void {
    const { names, rows } = this
    if (detail) this.details[this.size] = detail
    rows.unit.push(unit)
    rows.system.push(names.system.numberOf(system))
    rows.rater.push(names.rater.numberOf(rater))
    rows.criterion.push(names.criterion.numberOf(criterion))
    rows.score.push(score)
    rows.file.push(names.file.numberOf(place.file))
    rows.line.push(place.line)
  }

  /** `criteria` must hold every criterion that was logged. `repeated` counts the ratings that the rule resolved. */
  finish(
    criteria: RatedCriterion[],
    rule: RepeatRule,
  ): Pick<Evaluation, 'units' | 'raters' | 'ratings'> & { repeated: number } {
    const { rows, names } = this
    const { kept, scores, details, repeated } = this.resolve(criteria, rule)

    for (const unit of this.units) unit.systems.sort(byName)
    const order = [...new Set(kept.map((row) => rows.unit[row]).concat(this.unrated))].sort((a, b) =>
      compareUnits(this.units[a], this.units[b]),
    )
    const unitPlace = new Int32Array(this.units.length)
    order.forEach((unit, place) => (unitPlace[unit] = place))

    const raterNames = [...new Set([...names.rater.list(), ...this.raters.keys()])].sort(byName)
    const places = (from: Names, to: string[]) => {
      const placeOf = new Map(to.map((name, place) => [name, place]))
      return from.list().map((name) => placeOf.get(name)!)
    }
    const column = (values: number[], place: ArrayLike<number>) => new Int32Array(kept.map((row) => place[values[row]]))
    return {
      units: order.map((unit) => this.units[unit]),
      raters: raterNames.map((name) => this.raters.get(name) ?? { name }),
      ratings: {
        criterion: column(
          rows.criterion,
          places(
            names.criterion,
            criteria.map(({ name }) => name),
          ),
        ),
        rater: column(rows.rater, places(names.rater, raterNames)),
        unit: column(rows.unit, unitPlace),
        score: new Float64Array(scores),
        detail: details,
      },
      repeated,
    }
  }

  /** Leaves one answer per criterion, unit and rater, and in a comparison per screen. */
  private resolve(criteria: RatedCriterion[], rule: RepeatRule) {
    const { unit, system, rater, criterion } = this.rows
    const criterionOf = this.names.criterion.list().map((name) => criteria.find((each) => each.name === name)!)
    const screen = (row: number) => this.details[row]?.screen ?? ''
    const apart = (a: number, b: number) =>
      unit[a] - unit[b] || criterion[a] - criterion[b] || rater[a] - rater[b] || byName(screen(a), screen(b))
    const order = Array.from(unit, (_, row) => row).sort((a, b) => apart(a, b) || system[a] - system[b] || a - b)
    const [kept, scores]: number[][] = [[], []]
    const details: (Detail | undefined)[] = []
    let repeated = 0
    for (let from = 0, to = 0; from < order.length; from = to) {
      while (to < order.length && apart(order[from], order[to]) === 0 && system[order[from]] === system[order[to]]) to++
      const row = order[from]
      const asked = criterionOf[criterion[row]]
      const { score, detail } = this.answerOf(order.slice(from, to), asked, rule)
      if (asked.kind !== 'spans') repeated += to - from - 1
      const previous = kept.at(-1)
      if (previous === undefined || apart(previous, row) !== 0) {
        if (detail) details[kept.length] = detail
        kept.push(row)
        scores.push(score)
      } else if (!isDeepStrictEqual([scores.at(-1)! + 0, details[kept.length - 1]], [score + 0, detail])) {
        const cause = `${this.describe(row)} has another score on line ${this.rows.line[previous]}, though both rows name the same pair.`
        throw errorAt(this.placeOf(row), cause)
      }
    }
    return { kept, scores, details, repeated }
  }

  /** The one answer that these rows, which are in the order of the file, stand for. */
  private answerOf(rows: number[], asked: RatedCriterion, rule: RepeatRule): Pick<LoggedRating, 'score' | 'detail'> {
    const [first, second] = rows
    if (asked.kind === 'spans') {
      const spans = rows.flatMap((row) => this.details[row]?.spans ?? []).sort(compareSpans)
      // Sums of weights such as 0.1 must be equal wherever they are equal on paper.
      return { score: Number(spans.reduce((sum, { weight }) => sum + weight, 0).toFixed(9)), detail: { spans } }
    }
    if (second === undefined) return { score: this.rows.score[first], detail: this.details[first] }
    if (rule === 'refuse') throw this.repeatError(first, second)
    if (rule === 'mean' && (asked.kind === 'category' || asked.kind === 'text'))
      throw errorAt(
        this.placeOf(second),
        `${this.describe(second)} has two answers, and words have no mean. Keep the first or the last.`,
      )
    const score = repeatRules[rule].pick(
      rows.map((row) => this.rows.score[row]),
      asked.kind === 'scale' && !asked.decimals,
    )
    return { score, detail: this.details[rule === 'last' ? rows.at(-1)! : first] }
  }

  private placeOf(row: number): Place {
    return { file: this.names.file.list()[this.rows.file[row]], line: this.rows.line[row] }
  }

  private describe(row: number): string {
    const [rater, criterion, system] = (['rater', 'criterion', 'system'] as const).map((role) =>
      quoted(this.names[role].list()[this.rows[role][row]]),
    )
    return `rater ${rater} on ${criterion} of item ${quoted(this.units[this.rows.unit[row]].item)}, system ${system},`
  }

  private repeatError(first: number, second: number) {
    const remedy = {
      form: 'Choose a rule for repeated ratings in the upload form.',
      command: 'Choose a rule for repeated ratings with --repeated first, last or mean.',
    }
    return errorAt(
      this.placeOf(second),
      `${this.describe(second)} already has a rating on line ${this.rows.line[first]}.`,
      'invalid',
      remedy,
    )
  }
}

const compareUnits = (a: Unit, b: Unit) =>
  byName(a.item, b.item) || byName(a.systems.join('\0'), b.systems.join('\0')) || byName(a.pair ?? '', b.pair ?? '')

const compareSpans = (a: RatedSpan, b: RatedSpan) =>
  byName(a.side, b.side) ||
  a.start - b.start ||
  a.end - b.end ||
  a.weight - b.weight ||
  byName(a.severity, b.severity) ||
  byName(a.category ?? '', b.category ?? '')
