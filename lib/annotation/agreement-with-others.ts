import { mean } from 'simple-statistics'
import { labelsOf } from '@/core/questions/category'
import type { Criterion } from '@/core/questions/question'
import { panelOfRows, type NamedRating } from '../stats/panel-of-rows'
import { raterAgreement } from '../stats/rater-agreement'
import type { Study } from '../studies/open-study'
import type { CountedRating } from './counted-rating'
import { countedRatings } from './counted-ratings'

/** Enough units to judge every rater of a real study, and a bound on the work of showing the table. */
const MOST_UNITS = 10_000

type Row = CountedRating & { unit: string }

/** Ranks as steps above or below the middle of their screen, so that screens of any size and with ties are alike. */
function rankNumbers(rows: Row[]): NamedRating[] {
  const answerOf = ({ rater, detail }: Row): string => `${rater} ${detail?.screen}`
  const ranks = new Map<string, number[]>()
  for (const row of rows) if (!ranks.get(answerOf(row))?.push(row.score)) ranks.set(answerOf(row), [row.score])
  return rows.map((row) => {
    const all = ranks.get(answerOf(row))!
    const level = (rank: number): number => (Number.isNaN(rank) ? (1 + all.length) / 2 : rank)
    const score = mean(all.map((other) => Math.sign(level(other) - level(row.score))))
    return { unit: `${row.unit} ${row.detail?.screen}`, rater: row.rater, score }
  })
}

/** A criterion's answers as numbers that can be correlated. */
function numbersOf(criterion: Criterion, rows: Row[]): NamedRating[] {
  if (criterion.kind === 'text' || rows.length === 0) return []
  if (criterion.kind === 'comparison') return rankNumbers(rows)
  if (criterion.kind !== 'category') return rows
  return labelsOf(criterion).flatMap((label, index) => {
    const chosen = rows.map(({ detail }) => Number(detail?.labels?.includes(label)))
    // Without taking off the label's share, always choosing the commonest one would look like agreement.
    const own = new Map<string, number[]>()
    rows.forEach(({ rater }, at) => own.get(rater)?.push(chosen[at]) ?? own.set(rater, [chosen[at]]))
    const shares = new Map([...own].map(([rater, values]) => [rater, mean(values)]))
    return rows.map(({ unit, rater }, at) => ({
      unit: `${unit} ${index}`,
      rater,
      score: chosen[at] - shares.get(rater)!,
    }))
  })
}

/** By pseudonym: the correlation of a rater's answers with the other raters' mean, averaged over the criteria. */
export async function agreementWithOthers({ id, design }: Study): Promise<Map<string, number>> {
  const rows = new Map(design.criteria.map(({ name }) => [name, [] as Row[]]))
  let read = 0
  for await (const units of countedRatings(id, { includeExcluded: true })) {
    for (const unit of units) {
      for (const rating of unit.ratings) rows.get(rating.criterion)?.push({ ...rating, unit: String(unit.id) })
    }
    if ((read += units.length) >= MOST_UNITS) break
  }
  const found = new Map<string, number[]>()
  for (const criterion of design.criteria) {
    const numbers = numbersOf(criterion, rows.get(criterion.name) ?? [])
    const reach = Math.ceil(numbers.reduce((most, { score }) => Math.max(most, Math.abs(score)), 1))
    const { panel, raters } = panelOfRows(numbers, [-reach, reach])
    // Without pairs of raters, whose number grows with the square of the raters and which only kappa needs.
    raterAgreement(panel, null).forEach(({ correlation: { value } }, index) => {
      if (value !== null) found.set(raters[index], [...(found.get(raters[index]) ?? []), value])
    })
  }
  return new Map([...found].map(([rater, values]) => [rater, mean(values)]))
}
