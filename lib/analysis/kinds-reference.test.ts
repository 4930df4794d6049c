import { readFileSync } from 'node:fs'
import path from 'node:path'
import { describe, expect, it } from 'vitest'
import { lacks, sharedPath } from '@/scripts/dev/testing/needs'
import { parseKinds } from '../ratings/files/kinds/list'
import { readRatings } from '../ratings/files/read-ratings'
import { readScores } from '../ratings/files/read-scores'
import type { CategoryReport, ComparisonReport } from './kind-reports'
import type { ScaleReport } from './report'
import { nearly, reportOf } from './testing/files'

async function analysed<Criterion>(file: string, kind?: string, scores?: string) {
  const evaluation = await readRatings(file, { kinds: parseKinds(kind ? [kind] : []) })
  if (scores) evaluation.metrics = (await readScores(scores, evaluation)).metrics
  return reportOf(evaluation, { resamples: 2 }).criteria[0] as Criterion
}

const keyed = <Row>(rows: Row[], entry: (row: Row) => [string, unknown]) => Object.fromEntries(rows.map(entry))
const meansOf = ({ systems }: ScaleReport) => keyed(systems, ({ system, mean }) => [system, mean])

describe('simulated judgements, against statsmodels, SciPy, krippendorff, scikit-learn, NLTK and sacreBLEU', () => {
  const fixture = (name: string) => path.join(import.meta.dirname, 'fixtures/kinds', name)
  const expected = JSON.parse(readFileSync(fixture('statistics.json'), 'utf8'))

  it('comparisons with ties have their records, strengths, intervals, tests and alpha', async () => {
    const { systems, comparisons, agreement, firstChosen } = await analysed<ComparisonReport>(fixture('pairs.csv'))
    expect({
      systems: keyed(systems, ({ system, wins, losses, ties, bestWorst, strength }) => [
        system,
        { wins, losses, ties, bestWorst: bestWorst.value, strength },
      ]),
      pHolm: keyed(comparisons, ({ a, b, pHolm }) => [[a, b].sort().join(' '), pHolm]),
      alpha: agreement['alpha-nominal']!.value,
      firstChosen: firstChosen.value,
    }).toEqual(nearly(expected.comparisons, 7))
  })

  it('labels have their shares, agreement, and a judge’s and a score’s accuracy', async () => {
    const found = await analysed<CategoryReport>(fixture('labels.csv'), 'category', fixture('scores.csv'))
    expect({
      shares: keyed(found.systems, ({ system, shares }) => [
        system,
        keyed(Object.entries(shares), ([label, { value }]) => [label, value]),
      ]),
      alpha: found.agreement['alpha-nominal']!.value,
      alphaByLabel: keyed(found.labels, ({ label, alpha }) => [label, alpha.value]),
      accuracy: found.labelJudges[0].accuracy.value,
      kappa: found.labelJudges[0].kappa.value,
      auc: keyed(found.separations, ({ label, auc }) => [label, auc.value]),
    }).toEqual(nearly(expected.categories))
  })

  it('sets of labels have their alpha', async () => {
    const { lead, agreement } = await analysed<CategoryReport>(fixture('several.csv'), 'category')
    expect({ alpha: agreement[lead]!.value }).toEqual(nearly(expected.several_labels))
  })

  it('error spans have their penalties, and their agreement on characters', async () => {
    const found = await analysed<ScaleReport>(fixture('spans.csv'))
    const { alpha, overlap } = found.errors!.agreement
    expect({ means: meansOf(found), alpha: alpha.value, overlap: overlap.value }).toEqual(nearly(expected.spans))
  })

  it('corrections have their TER', async () => {
    const found = await analysed<ScaleReport>(fixture('corrections.csv'), 'correction')
    expect({ means: meansOf(found) }).toEqual(nearly(expected.corrections))
  })
})

describe.skipIf(await lacks('shared'))('public judgements', () => {
  const reference = (file: string) => JSON.parse(readFileSync(sharedPath('reference/judgements.json'), 'utf8'))[file]
  const shared = (file: string) => sharedPath('data/ratings', file)

  it('the pairwise study has the reference records, strengths, alpha and position bias', async () => {
    const file = 'pairwise-paraphrases.csv.gz'
    const { systems, agreement, firstChosen } = await analysed<ComparisonReport>(shared(file))
    expect(reference(file)).toMatchObject(
      nearly(
        {
          systems: keyed(systems, ({ system, wins, losses, bestWorst, strength }) => [
            system,
            { wins, losses, bestWorst: bestWorst.value, strength: strength.value },
          ]),
          firstChosen: firstChosen.value,
          'alpha-nominal': agreement['alpha-nominal']!.value,
        },
        5,
      ) as object,
    )
    expect(systems.map(({ system }) => system)).toEqual(['vae', 'sep_ae', 'lbow', 'dips'])
  })

  it('the error spans have the reference penalties, which their categories and severities add up to', async () => {
    const file = 'mqm-ted-ende.csv.gz'
    const found = await analysed<ScaleReport>(shared(file))
    expect(meansOf(found)).toEqual(nearly(reference(file).means, 5))
    for (const parts of [found.errors!.categories, found.errors!.severities]) {
      const sums = found.systems.map((_, at) => parts.reduce((sum, { systems }) => sum + systems[at].penalty, 0))
      expect(sums).toEqual(nearly(found.systems.map(({ mean }) => mean)))
    }
  })

  it('the aspects have the reference alpha', async () => {
    const { agreement } = await analysed<CategoryReport>(shared('aspects.csv.gz'), 'category')
    expect(agreement['alpha-nominal']!.value).toBeCloseTo(reference('aspects.csv.gz')['alpha-nominal'], 5)
  })
})
