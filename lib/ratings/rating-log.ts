import { errorAt, quoted, type Place } from '../formats/place'
import { byName, type Evaluation, type Rater, type Unit } from './evaluation'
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
  score: number
}

/** Collects ratings as they come, in columns of numbers, and puts them in order at the end. */
export class RatingLog {
  readonly units: Unit[] = []
  /** What is known of raters besides their names. */
  readonly raters = new Map<string, Rater>()
  private readonly unitNumbers = new Map<string, number>()
  private readonly names = { rater: new Names(), criterion: new Names(), system: new Names(), file: new Names() }
  private readonly rows: Record<keyof LoggedRating | keyof Place, number[]> = {
    unit: [],
    system: [],
    rater: [],
    criterion: [],
    score: [],
    file: [],
    line: [],
  }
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

  add({ unit, system, rater, criterion, score }: LoggedRating, place: Place): void {
    const { names, rows } = this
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
    criteria: string[],
    rule: RepeatRule,
  ): Pick<Evaluation, 'units' | 'raters' | 'ratings'> & { repeated: number } {
    const { rows, names } = this
    const { kept, scores, repeated } = this.resolve(rule)

    for (const unit of this.units) unit.systems.sort(byName)
    const order = [...new Set(kept.map((row) => rows.unit[row]))].sort((a, b) =>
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
        criterion: column(rows.criterion, places(names.criterion, criteria)),
        rater: column(rows.rater, places(names.rater, raterNames)),
        unit: column(rows.unit, unitPlace),
        score: new Float64Array(scores),
        detail: [],
      },
      repeated,
    }
  }

  /** Leaves one score per criterion, unit and rater. */
  private resolve(rule: RepeatRule) {
    const { unit, system, rater, criterion, score } = this.rows
    const apart = (a: number, b: number) => unit[a] - unit[b] || criterion[a] - criterion[b] || rater[a] - rater[b]
    const order = Array.from(unit, (_, row) => row).sort((a, b) => apart(a, b) || system[a] - system[b] || a - b)
    const [kept, scores]: number[][] = [[], []]
    let repeated = 0
    for (let from = 0, to = 0; from < order.length; from = to) {
      while (to < order.length && apart(order[from], order[to]) === 0 && system[order[from]] === system[order[to]]) to++
      const row = order[from]
      let resolved = score[row]
      if (to - from > 1) {
        if (rule === 'refuse') throw this.repeatError(row, order[from + 1])
        resolved = repeatRules[rule].pick(order.slice(from, to).map((repeat) => score[repeat]))
        repeated += to - from - 1
      }
      const previous = kept.at(-1)
      if (previous === undefined || apart(previous, row) !== 0) {
        kept.push(row)
        scores.push(resolved)
      } else if (scores.at(-1) !== resolved) {
        const cause = `${this.describe(row)} has another score on line ${this.rows.line[previous]}, though both rows name the same pair.`
        throw errorAt(this.placeOf(row), cause)
      }
    }
    return { kept, scores, repeated }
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
