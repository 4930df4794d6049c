import { shuffle } from 'simple-statistics'
import type { ComparisonForm } from '@/core/questions/comparison'
import type { Design } from './design'

interface Entry {
  /** Those that wrote this output. */
  systems: string[]
}

const USUAL_SIZE = { 'best-worst': 4, ranking: 5 }
/** How many orders of a screen's outputs are tried for the most balanced one. */
const ORDERS_TRIED = 12

/** The outputs on a screen, where its source has that many. */
export const screenSize = ({ comparisons }: Pick<Design, 'comparisons'>, form: ComparisonForm): number =>
  form === 'pair' ? 2 : (comparisons?.size ?? USUAL_SIZE[form])

/** Counts by a system and a second key. */
class Tally<Key> {
  private readonly counts = new Map<string, Map<Key, number>>()

  get(system: string, key: Key): number {
    return this.counts.get(system)?.get(key) ?? 0
  }

  add(system: string, key: Key, amount = 1): void {
    const row = this.counts.get(system) ?? this.counts.set(system, new Map()).get(system)!
    row.set(key, (row.get(key) ?? 0) + amount)
  }
}

const sumOver = <Item>(items: Item[], value: (item: Item, index: number) => number): number =>
  items.reduce((sum, item, index) => sum + value(item, index), 0)

/** The first of the items that cost least. */
function cheapest<Item>(items: Item[], cost: (item: Item) => number): Item {
  const costs = items.map(cost)
  return items[costs.reduce((best, each, index) => (each < costs[best] ? index : best), 0)]
}

const pairsOf = <Item>(items: Item[]): [Item, Item][] =>
  items.flatMap((first, index) => items.slice(index + 1).map((second): [Item, Item] => [first, second]))

/**
 * Makes the screens of a comparison, one source after another. It remembers which systems have met and where each has
 * stood, and always makes the choice that evens those counts out. So any first part of the sample is balanced too.
 */
export class ComparisonChooser {
  private readonly meetings = new Tally<string>()
  /** How much more often a system came before another than after it. */
  private readonly leads = new Tally<string>()
  private readonly places = new Tally<number>()

  constructor(
    private readonly size: number,
    private readonly settings: NonNullable<Design['comparisons']>,
    private readonly random: () => number,
  ) {}

  /** The outputs of each of a source's screens, in the order of its first seat. */
  screensOf<Output extends Entry>(outputs: Output[]): Output[][] {
    const { baseline, screensPerSource = Infinity } = this.settings
    const shuffled = shuffle(outputs, this.random)
    const wanted = pairsOf(shuffled).filter(
      (pair) => baseline === undefined || pair.some(({ systems }) => systems.includes(baseline)),
    )
    const everyPair = this.size === 2 && wanted.length <= screensPerSource
    const screens = everyPair ? wanted : this.cover(shuffled, shuffle(wanted, this.random), screensPerSource)
    if (everyPair) for (const screen of screens) this.noteMeeting(screen)
    return screens.map((screen) => this.ordered(screen))
  }

  /** Takes in a screen that exists already, in the order of its first seat, so that further ones even it out. */
  remember(screen: Entry[]): void {
    this.noteMeeting(screen)
    this.noteOrder(screen)
  }

  /** Each screen starts from the pair that has met least, and takes in the outputs that bring most new pairs. */
  private cover<Output extends Entry>(outputs: Output[], wanted: Output[][], most: number): Output[][] {
    const screens: Output[][] = []
    for (let unmet = wanted; unmet.length > 0 && screens.length < most;) {
      const screen = [...cheapest(unmet, ([a, b]) => this.timesMet(a, b))]
      while (screen.length < Math.min(this.size, outputs.length)) {
        const gains = new Map<Output, number>()
        for (const [a, b] of unmet) {
          if (screen.includes(a)) gains.set(b, (gains.get(b) ?? 0) + 1)
          if (screen.includes(b)) gains.set(a, (gains.get(a) ?? 0) + 1)
        }
        const rest = outputs.filter((output) => !screen.includes(output))
        const gain = Math.max(...rest.map((output) => gains.get(output) ?? 0))
        const useful = rest.filter((output) => (gains.get(output) ?? 0) === gain)
        screen.push(cheapest(useful, (output) => sumOver(screen, (other) => this.timesMet(output, other))))
      }
      this.noteMeeting(screen)
      screens.push(screen)
      unmet = unmet.filter(([a, b]) => !screen.includes(a) || !screen.includes(b))
    }
    return screens
  }

  private timesMet(a: Entry, b: Entry): number {
    return this.between(this.meetings, a, b) / (a.systems.length * b.systems.length)
  }

  private between(tally: Tally<string>, a: Entry, b: Entry): number {
    return sumOver(a.systems, (one) => sumOver(b.systems, (other) => tally.get(one, other)))
  }

  /** Adds one to each two systems in the order of the screen, and `back` in the other direction. */
  private note(tally: Tally<string>, screen: Entry[], back: number): void {
    for (const [a, b] of pairsOf(screen)) {
      for (const one of a.systems) {
        for (const other of b.systems) {
          tally.add(one, other)
          tally.add(other, one, back)
        }
      }
    }
  }

  private noteMeeting(screen: Entry[]): void {
    this.note(this.meetings, screen, 1)
  }

  private noteOrder(screen: Entry[]): void {
    screen.forEach(({ systems }, place) => systems.forEach((system) => this.places.add(system, place)))
    this.note(this.leads, screen, -1)
  }

  private ordered<Output extends Entry>(screen: Output[]): Output[] {
    const tries = screen.length === 2 ? 1 : ORDERS_TRIED / 2
    const orders = Array.from({ length: tries }, () => shuffle(screen, this.random)).flatMap((order) => [
      order,
      order.toReversed(),
    ])
    const best = cheapest(
      orders,
      (order) =>
        sumOver(order, ({ systems }, place) => sumOver(systems, (system) => this.places.get(system, place))) +
        sumOver(pairsOf(order), ([a, b]) => this.between(this.leads, a, b)) / order.length,
    )
    this.noteOrder(best)
    return best
  }
}

/**
 * The order in which the rater in a seat, counted from 1, sees a comparison. The seats go through the rows of a balanced
 * Latin square (Williams 1949): each output takes each place in turn, and its neighbours change.
 */
export function orderForSeat<Output>(outputs: Output[], seat: number): Output[] {
  const { length } = outputs
  const zigzag = outputs.map((_, place) => (place % 2 === 1 ? (place + 1) / 2 : (length - place / 2) % length))
  return zigzag.map((step) => outputs[zigzag.indexOf((step + seat - 1) % length)])
}
