import { byName, type Rater } from '../ratings/evaluation'
import { cohenKappa } from '../stats/cohen-kappa'
import { concordance } from '../stats/concordance'
import { eachOnce } from '../stats/estimate'
import type { Panel } from '../stats/panel'
import { raterAgreement } from '../stats/rater-agreement'
import type { RaterPairs } from '../stats/rater-pairs'
import type { ScaleReport, RaterPair } from './report'

/** The matrix is for reading. The averages cover all raters. */
export const MOST_RATERS_IN_MATRIX = 60

/** Each rater against the others, and the busiest raters against each other. */
export function describeRaters(
  panel: Panel,
  pairs: RaterPairs | null,
  names: Rater[],
): Pick<ScaleReport, 'raters' | 'raterPairs'> {
  const raters = raterAgreement(panel, pairs)
    .map((agreement, number) => ({ rater: names[number].name, ...agreement }))
    .filter(({ ratings }) => ratings > 0)
  if (!pairs) return { raters, raterPairs: [] }

  const busiest = raters
    .toSorted((a, b) => b.shared - a.shared || byName(a.rater, b.rater))
    .slice(0, MOST_RATERS_IN_MATRIX)
  const shown = new Set(busiest.map(({ rater }) => rater))
  const [kappasOf, weights] = [cohenKappa(pairs), eachOnce(panel.sources)]
  const raterPairs: RaterPair[] = []
  for (let pair = 0; pair < pairs.count; pair++) {
    const [a, b] = [names[pairs.raterA[pair]].name, names[pairs.raterB[pair]].name]
    if (!shown.has(a) || !shown.has(b)) continue
    const n = pairs.firstRow[pair + 1] - pairs.firstRow[pair]
    if (panel.decimals) {
      raterPairs.push({ a, b, n, kappa: null, concordance: concordance(pairs, pair) })
      continue
    }
    const kappas = kappasOf(pair, weights)
    const kappa = kappas && { plain: kappas.plain, linear: kappas.linear, quadratic: kappas.quadratic }
    raterPairs.push({ a, b, n, kappa })
  }
  return { raters, raterPairs: raterPairs.sort((x, y) => byName(x.a, y.a) || byName(x.b, y.b)) }
}
