import type { ScaleReport, ScaleResults } from '../analysis/report'
import type { Coefficient } from '../stats/agreement'
import { range, scoreDigits } from '../stats/format'
import {
  estimated,
  figure,
  headed,
  namingRows,
  probability,
  whole,
  WITH_INTERVALS,
  type Cell,
  type Column,
  type Table,
} from './table'
import { coefficients, fitsBesideMeans, headlinesOf, onSlider } from './words/coefficients'
import { allSystemsInOrder, arrowNote, arrowOf, directed, meanDigits, meanScale, systemOrder } from './words/systems'

type Results = Pick<ScaleReport, 'agreement' | 'systems'>[]

/** Beyond this, letters are longer than the numbers they stand beside. The tests' own table has them all. */
const MOST_LETTERS = 4

const criterionColumn = (criterion: ScaleReport): Column => ({
  header: directed(criterion),
  name: criterion.criterion,
  best: criterion.lowerIsBetter ? 'lowest' : 'highest',
})

/** Systems by criteria with agreement beneath, as Table 4 of the document-paraphrase paper. Scripts find the two
 * kappas in a spreadsheet, so `forScripts` keeps them even on a slider, where they say little. */
export function humanTable(report: ScaleResults, results: Results = report.criteria, forScripts = false): Table {
  const { criteria } = report
  const lettered = results.every(({ systems }) => systems.every(({ groups = [] }) => groups.length <= MOST_LETTERS))
  const columns = results.map(({ systems }, at) => {
    const digits = meanDigits(report, criteria[at])
    const cells = systems.map(({ system, mean, ci, groups }): [string, Cell] => {
      const bold = systems.length > 1 && Math.abs(mean - systems[0].mean) < 1e-9
      return [system, { value: mean, ci, digits, bold, letters: lettered ? groups?.join('') : undefined }]
    })
    return { cells: new Map(cells), sizes: new Map(systems.map(({ system, n }) => [system, n])) }
  })
  const rows = systemOrder(results).map((system) => {
    const sizes = columns.flatMap(({ sizes }) => sizes.get(system) ?? [])
    const [least, most] = [Math.min(...sizes), Math.max(...sizes)]
    return [
      system,
      ...columns.map(({ cells }) => cells.get(system) ?? null),
      least === most ? whole(most) : range([least, most]),
    ]
  })
  // The paper prints the two kappas first.
  const kappasFirst = !criteria.some(onSlider) || (forScripts && criteria.every(({ decimals }) => !decimals))
  const beneath = new Set<Coefficient>(
    kappasFirst ? ['cohen', 'fleiss', ...criteria.map(({ lead }) => lead)] : headlinesOf(criteria),
  )
  if (!forScripts && criteria.every(({ sample }) => sample.pairableSources === 0)) beneath.clear()
  const letters =
    lettered && rows.length > 1
      ? ' Systems that share a letter do not differ significantly (t-tests with Holm’s correction, p < 0.05).'
      : ''
  return {
    title: 'Human evaluation',
    caption: `Mean ratings ${meanScale(report)}${WITH_INTERVALS}; n is the number of rated texts.${arrowNote(criteria)}${letters}`,
    explains: { intervals: WITH_INTERVALS, letters },
    columns: [{ header: 'System' }, ...criteria.map(criterionColumn), { header: 'n' }],
    rows,
    footer:
      beneath.size === 0
        ? undefined
        : [...beneath].map((name) => [
            coefficients[name].label,
            ...results.map(({ agreement }, at) =>
              kappasFirst || fitsBesideMeans(criteria[at], name) ? estimated(agreement[name]) : null,
            ),
            '',
          ]),
  }
}

export function withExcludedTables(report: ScaleResults, forScripts = false): Table[] {
  if (!report.withExcluded) return []
  return [
    { ...humanTable(report, report.withExcluded, forScripts), title: 'Human evaluation, with the excluded raters' },
  ]
}

/** Systems by metrics, as Table 2 of the document-paraphrase paper. */
export function automaticTable(report: ScaleResults): Table {
  const { systems } = report
  // A judge that answers in words has no number for a system.
  const metrics = report.metrics.filter(({ name, n }) => n === 0 || systems.some(({ scores }) => scores[name] !== null))
  const scoresOf = new Map(systems.map((system) => [system.system, system]))
  const ordered = allSystemsInOrder(report).flatMap((system) => scoresOf.get(system) ?? [])
  const columns = metrics.map(({ name, more }) => {
    const values = ordered.map(({ scores }) => scores[name])
    const best = Math[more === 'lower' ? 'min' : 'max'](...values.filter((value) => value !== null))
    const digits = scoreDigits(values)
    return values.map((value): Cell =>
      value === null ? null : { value, digits, bold: Boolean(more) && values.length > 1 && value === best },
    )
  })
  const signatures = metrics.flatMap(({ signature }) => signature ?? [])
  return {
    title: 'Automatic evaluation',
    caption: `Scores of the rated texts. An arrow points to more of what a metric measures.${signatures.length ? ` Signatures: ${signatures.join('; ')}.` : ''}`,
    columns: [
      { header: 'System' },
      ...metrics.map((metric): Column => ({
        header: `${metric.label} ${arrowOf(metric)}`.trim(),
        name: metric.name,
        best: metric.more && (metric.more === 'lower' ? 'lowest' : 'highest'),
      })),
      { header: 'n' },
    ],
    rows: (metrics.length > 0 || report.metrics.length === 0 ? ordered : []).map(({ system, n }, row) => [
      system,
      ...columns.map((column) => column[row]),
      whole(n),
    ]),
  }
}

export function testsTable(report: ScaleResults): Table {
  return {
    title: 'Differences between systems',
    caption: `Two-sided t-tests on the mean rating per source, with Holm’s correction within each criterion. The effect is the difference in standard deviations.${report.criteria.some(({ lowerIsBetter }) => lowerIsBetter) ? ' Where lower is better (↓), the better system’s difference is negative.' : ''}`,
    columns: [
      { header: 'Criterion' },
      ...['System', 'Against'].map(namingRows),
      ...headed('Test', 'Sources', 'Difference', 'Effect', 'p', 'p (Holm)'),
    ],
    rows: report.criteria.flatMap((criterion) =>
      criterion.comparisons.map(({ a, b, test, sources, difference, ci, effect, p, pHolm, significant }) => [
        ...[directed(criterion), a, b, test],
        test === 'paired' ? whole(sources.shared) : `${sources.a} and ${sources.b}`,
        { value: difference, ci, digits: meanDigits(report, criterion), bold: significant },
        ...[figure(effect), probability(p), probability(pHolm)],
      ]),
    ),
  }
}
