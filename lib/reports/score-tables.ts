import { FEWEST_SOURCES, type SystemComparison, type SystemScore } from '../analysis/automatic/system-comparison'
import { count, listOf, plural, scoreDigits } from '../stats/format'
import { tieKey } from '../stats/levels'
import { type Cell, headed, probability, type Table, whole } from './table'

const ALPHA = 0.05
/** Under so many sources, bootstrap intervals are too narrow and tests reject too often. */
const FEW_SOURCES = 50

const columnOf = ({ source, systems }: SystemComparison, at: number): SystemScore[] =>
  [source[at], ...systems.map(({ scores }) => scores[at])].filter((score) => score !== null)

const digitsOf = (comparison: SystemComparison): number[] =>
  comparison.metrics.map((_, at) => scoreDigits(columnOf(comparison, at).map(({ value }) => value)))

function explain(comparison: SystemComparison): Required<NonNullable<Table['explains']>> {
  const { metrics, resamples, baseline } = comparison
  const columns = metrics.map((_, at) => columnOf(comparison, at))
  const fewest = Math.min(...columns.map((scores) => Math.min(...scores.map(({ n }) => n))))
  const caution = (what: string) => (fewest < FEW_SOURCES ? ` With so few sources, ${what}.` : '')
  const tests = Math.max(0, ...columns.map((scores) => scores.filter(({ test }) => test).length))
  const intervals = columns.some((scores) => scores.some(({ ci }) => ci))
    ? ` In brackets are 95% intervals from ${plural(resamples, 'resample')} of the sources.${caution('they tend to be too narrow')}`
    : ''
  if (baseline === undefined) return { intervals, letters: '' }
  if (tests === 0)
    return {
      intervals,
      letters: ` No system was tested against ${baseline}: that takes resamples, and ${FEWEST_SOURCES} shared sources.`,
    }
  const holm = tests > 1 ? `, with Holm’s correction for ${tests} systems in each column` : ''
  const reach =
    tests / (resamples + 1) >= ALPHA ? ' So many tests need more resamples before any can be significant.' : ''
  return {
    intervals,
    letters: ` A star marks a difference from ${baseline} at p < ${ALPHA} (two-sided paired bootstrap, ${plural(resamples, 'resample')}${holm}).${reach}${caution('the test finds differences too readily')}`,
  }
}

/** Systems by automatic scores, in the shape of the document-paraphrase paper's Table 2. */
export function scoresTable(comparison: SystemComparison): Table {
  const { metrics, source, systems, sources } = comparison
  const digits = digitsOf(comparison)
  const best = metrics.map(({ more }, at) => {
    const values = systems.flatMap(({ scores }) => (scores[at] ? tieKey(scores[at].value) : []))
    return values.length > 1 ? Math[more === 'higher' ? 'max' : 'min'](...values) : undefined
  })
  const cells = (scores: (SystemScore | null)[], competes: boolean): Cell[] =>
    scores.map(
      (score, at) =>
        score && {
          value: score.value,
          digits: digits[at],
          ci: score.ci,
          bold: competes ? tieKey(score.value) === best[at] : undefined,
          letters: score.test && score.test.pHolm < ALPHA ? '*' : undefined,
        },
    )

  const hasSource = source.some(Boolean)
  let sourceName = 'Source'
  while (systems.some(({ system }) => system === sourceName)) sourceName += ' (unchanged)'
  const partial = systems.flatMap(({ system, scores }) => {
    const fewest = Math.min(...scores.map((score) => score?.n ?? sources))
    return fewest < sources ? `${system} (${count(fewest)})` : []
  })
  const explains = explain(comparison)
  return {
    title: 'Automatic evaluation',
    caption:
      `Scores on ${plural(sources, 'source')}. An arrow points to more of what a score measures` +
      (systems.length > 1 ? ', and the system furthest that way is in bold.' : '.') +
      (hasSource ? ` The row ${sourceName} scores the sources as if they were outputs.` : '') +
      (partial.length > 0 ? ` Some scores rest on fewer sources: ${listOf(partial)}.` : '') +
      explains.intervals +
      explains.letters,
    explains,
    columns: [
      { header: 'System' },
      ...metrics.map(({ name, label, more }): Table['columns'][number] => ({
        name,
        header: `${label} ${more === 'higher' ? '↑' : '↓'}`,
        best: more === 'higher' ? 'highest' : 'lowest',
      })),
    ],
    rows: [
      ...(hasSource ? [[sourceName, ...cells(source, false)]] : []),
      ...systems.map(({ system, scores }) => [system, ...cells(scores, true)]),
    ],
  }
}

/** The tests behind the stars of `shown`, which is the table of scores as it has been laid out. */
export function baselineTestsTable(comparison: SystemComparison, shown: Table): Table {
  const { metrics, systems, baseline, resamples } = comparison
  const digits = digitsOf(comparison)
  const kept = shown.rows.flatMap(([name]) => systems.filter(({ system }) => system === name))
  return {
    title: 'Tests against the baseline',
    caption: `Each system minus ${baseline}, on the n sources where both have the score, with 95% intervals and two-sided paired bootstrap tests from ${plural(resamples, 'resample')}. Holm’s correction is within each metric.`,
    columns: headed('Metric', 'System', 'n', 'Difference', 'p', 'p (Holm)'),
    rows: shown.columns.slice(1).flatMap(({ name }) => {
      const at = metrics.findIndex((metric) => metric.name === name)
      return kept.flatMap(({ system, scores }) => {
        const test = scores[at]?.test
        if (!test) return []
        const difference = { value: test.difference, ci: test.ci, digits: digits[at] }
        return [[metrics[at].label, system, whole(test.n), difference, probability(test.p), probability(test.pHolm)]]
      })
    }),
  }
}

export const signaturesTable = ({ metrics }: SystemComparison, shown: Table): Table => ({
  title: 'Signatures',
  caption: 'How each score was computed.',
  columns: headed('Metric', 'Signature'),
  rows: shown.columns.flatMap(({ name }) =>
    metrics.filter((metric) => metric.name === name).map(({ label, signature }) => [label, signature]),
  ),
})
