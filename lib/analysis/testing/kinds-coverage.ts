import { seededRandom } from '@/core/random'
import { analysisOptions } from '../../ratings/analysis-options'
import type { Estimate } from '../../stats/estimate'
import { analyzeCategory } from '../category/analyze-category'
import { analyzeComparison } from '../comparison/analyze-comparison'
import { analyzeSpans } from '../spans/analyze-spans'
import type { Trial } from './coverage'
import { simulateKinds, type KindsWorld } from './simulate-kinds'

interface Findings {
  /** By the name of a statistic, and then by what it is of. */
  estimates: [statistic: string, of: string, Estimate][]
  tests: [kind: string, tests: { a: string; b: string; p: number; significant: boolean }[]][]
}

function findingsOf(world: KindsWorld, resamples: number, ...seed: (string | number)[]): Findings {
  const evaluation = simulateKinds(world, ...seed)
  const options = analysisOptions.parse({ resamples })
  const resampling = { resamples, random: () => seededRandom('analysis', options.seed) }
  const { estimates, tests }: Findings = { estimates: [], tests: [] }
  const note = (statistic: string, estimate: Estimate, of = '') => estimates.push([statistic, of, estimate])

  const compared = analyzeComparison(evaluation, 0, options, resampling)
  for (const { system, bestWorst, strength } of compared.systems) {
    note('comparison: best-worst and win rate', bestWorst, system)
    note('comparison: strength', strength, system)
  }
  for (const { a, b, winRate, ci } of compared.comparisons) {
    const turned: Estimate = { value: 1 - winRate, ci: ci && [1 - ci[1], 1 - ci[0]] }
    note('comparison: head to head', a < b ? { value: winRate, ci } : turned, [a, b].sort().join())
  }
  for (const [name, result] of Object.entries(compared.agreement)) note(`comparison: ${name}`, result)
  note('comparison: first chosen', compared.firstChosen)
  note('comparison: metric’s accuracy', compared.preferences[0].accuracy)
  tests.push(['comparison', compared.comparisons])
  // The other kinds do not depend on which outputs meet.
  if (world.meetings !== 'all') return { estimates, tests }

  const unscored = { ...evaluation, metrics: [] }
  for (const [kind, found] of [
    ['one label', analyzeCategory(evaluation, 1, options, resampling)],
    ['several labels', analyzeCategory(unscored, 2, options, resampling)],
  ] as const) {
    for (const { system, shares } of found.systems)
      for (const [label, share] of Object.entries(shares)) note(`${kind}: share of ${label}`, share, system)
    for (const [name, result] of Object.entries(found.agreement)) note(`${kind}: ${name}`, result)
    for (const { label, alpha } of found.labels) note(`${kind}: alpha by label`, alpha, label)
    for (const { label, auc } of found.separations) note(`${kind}: AUC`, auc, label)
    for (const { accuracy, kappa } of found.labelJudges) {
      note(`${kind}: judge’s accuracy`, accuracy)
      note(`${kind}: judge’s kappa`, kappa)
    }
    tests.push([kind, found.comparisons])
  }

  const { systems, errors, comparisons } = analyzeSpans(unscored, 3, options, resampling, () => {})
  for (const { system, mean, ci } of systems) note('spans: penalty', { value: mean, ci }, system)
  for (const { system, share } of errors!.errorFree) note('spans: free of errors', share, system)
  for (const [name, result] of Object.entries(errors!.agreement)) note(`spans: ${name} of characters`, result)
  return { estimates, tests: [...tests, ['spans', comparisons]] }
}

/** As `coverage` does for scales: how often each interval held the truth, and each test rejected a true null. */
export function kindsCoverage(world: KindsWorld, { studies, resamples, truthSources, seed }: Trial) {
  const truths = findingsOf({ ...world, sources: truthSources }, 0, 'truth', seed).estimates
  const truth = new Map(truths.map(([statistic, of, { value }]) => [`${statistic} ${of}`, value]))
  const [covered, rejected] = [new Map<string, boolean[]>(), new Map<string, boolean[]>()]
  const tally = (hits: Map<string, boolean[]>, name: string, hit: boolean) =>
    (hits.get(name) ?? hits.set(name, []).get(name)!).push(hit)
  const levelOf = (system: string) => world.systems[Number(system.slice(1)) - 1]

  for (let study = 0; study < studies; study++) {
    const { estimates, tests } = findingsOf(world, resamples, study, seed)
    for (const [statistic, of, result] of estimates) {
      const [value, ci] = [truth.get(`${statistic} ${of}`)!, result.value === null ? null : result.ci]
      tally(covered, statistic, ci !== null && ci[0] <= value && value <= ci[1])
    }
    for (const [kind, own] of tests) {
      const equals = own.filter(({ a, b }) => levelOf(a) === levelOf(b))
      for (const { p } of equals) tally(rejected, `${kind}: two systems`, p < 0.05)
      if (equals.length > 0)
        tally(
          rejected,
          `${kind}: any, after Holm`,
          equals.some(({ significant }) => significant),
        )
    }
  }
  const shares = (hits: Map<string, boolean[]>) =>
    new Map([...hits].map(([name, own]) => [name, own.filter(Boolean).length / own.length]))
  return { covered: shares(covered), rejected: shares(rejected) }
}
