import { quantileSorted } from 'simple-statistics'
import { ParaPanelError } from '@/core/error'
import { seededRandom } from '@/core/random'
import { listOf } from '../../stats/format'
import { holm } from '../../stats/holm'
import type { ScoreSheet, SheetMetric, SheetRow } from './score-sheet'
import { type ComparisonOptions, FEWEST_SOURCES, type SystemComparison, type SystemScore } from './system-comparison'

/** A score on all its sources, and on each resample. NaN where a resample drew none of them. */
interface Resampled {
  value: number
  n: number
  replicates: Float64Array
}

/** How often each source is drawn in each resample, source by source. All systems and metrics share the draws. */
function drawSources(sources: number, resamples: number): Uint8Array {
  const drawn = new Uint8Array(sources * resamples)
  const random = seededRandom('automatic scores')
  for (let round = 0; round < resamples; round++)
    for (let draw = 0; draw < sources; draw++) drawn[Math.floor(random() * sources) * resamples + round]++
  return drawn
}

/** The sum of one amount over the sources, in each resample. Nearly all the time goes here, so it takes four at once. */
function resampledSums(drawn: Uint8Array, resamples: number, sources: number[], amounts: number[]): Float64Array {
  const sums = new Float64Array(resamples)
  for (let at = 0; at < sources.length; at += 4) {
    const [a, b = 0, c = 0, d = 0] = [amounts[at], amounts[at + 1], amounts[at + 2], amounts[at + 3]]
    const start = (next: number) => (sources[at + next] ?? 0) * resamples
    const [i, j, k, l] = [start(0), start(1), start(2), start(3)]
    for (let round = 0; round < resamples; round++)
      sums[round] += a * drawn[i + round] + b * drawn[j + round] + c * drawn[k + round] + d * drawn[l + round]
  }
  return sums
}

const sourcesOf = (cells: SheetRow[number]): number[] => cells.flatMap((amounts, at) => (amounts ? at : []))

function resample(
  metric: SheetMetric,
  cells: SheetRow[number],
  sources: number[],
  drawn: Uint8Array,
  resamples: number,
): Resampled {
  const score = ([count, ...sums]: number[]) => (count === 0 ? NaN : metric.pool ? metric.pool(sums) : sums[0] / count)
  const parts = cells[sources[0]]!.map((_, part) => sources.map((source) => cells[source]![part]))
  // If each source has one scored output, so has each draw.
  const isEven = sources.length * resamples === drawn.length && parts[0].every((count) => count === 1)
  const sums = parts.map((amounts, part) =>
    part === 0 && isEven
      ? new Float64Array(resamples).fill(sources.length)
      : resampledSums(drawn, resamples, sources, amounts),
  )
  return {
    value: score(parts.map((amounts) => amounts.reduce((sum, amount) => sum + amount))),
    n: sources.length,
    replicates: Float64Array.from({ length: resamples }, (_, round) => score(sums.map((part) => part[round]))),
  }
}

function percentiles({ n, replicates }: Resampled): [number, number] | null {
  const sorted = [...replicates.filter(Number.isFinite).sort()]
  return n < FEWEST_SOURCES || sorted.length === 0
    ? null
    : [quantileSorted(sorted, 0.025), quantileSorted(sorted, 0.975)]
}

/**
 * The paired bootstrap (Koehn 2004), made two-sided by shifting the resampled differences to 0 (Efron and Tibshirani
 * 1993, chapter 16): how often does a resample lie as far from the observed difference as that lies from 0?
 */
function pairedTest(system: Resampled, baseline: Resampled): SystemScore['test'] {
  const difference = system.value - baseline.value
  const replicates = system.replicates.map((value, round) => value - baseline.replicates[round]).filter(Number.isFinite)
  const ci = percentiles({ ...system, replicates })
  if (!ci) return undefined
  // Rounding alone must not make two equal systems differ.
  const least = Math.abs(difference) - 1e-12 * Math.abs(baseline.value)
  const p = (replicates.filter((value) => Math.abs(value - difference) >= least).length + 1) / (replicates.length + 1)
  return { difference, ci, n: system.n, p, pHolm: p }
}

/** A system's resampled scores do not depend on the baseline, so trying another one is quick. */
const kept = new WeakMap<SheetRow[number], Resampled | undefined>()

/** More draws would take over a minute and much memory, for intervals that are very narrow by then. */
const MOST_DRAWS = 300_000_000

/**
 * Each system's scores with intervals, and its tests against a baseline. A pooled metric has its counts resampled.
 * The sheet must be complete.
 */
export function compareSystems(sheet: ScoreSheet, options: ComparisonOptions): SystemComparison {
  const { metrics, systems, sources } = sheet
  const { baseline, resamples } = options
  if (baseline !== undefined && !systems.has(baseline)) {
    const known = listOf(
      [...systems.keys()].map((name) => `“${name}”`),
      30,
    )
    throw new ParaPanelError('invalid', `There is no system “${baseline}” to be the baseline. Choose among ${known}.`)
  }
  if (sources * resamples > MOST_DRAWS) {
    const most = Math.floor(MOST_DRAWS / sources)
    throw new ParaPanelError('too-large', `So many sources allow ${most} resamples at most. Ask for fewer.`)
  }
  const drawn = drawSources(sources, resamples)

  const columns = metrics.map((metric, at) => {
    const over = (row: SheetRow, some = sourcesOf(row[at])) =>
      some.length > 0 ? resample(metric, row[at], some, drawn, resamples) : undefined
    function overAll(row: SheetRow): Resampled | undefined {
      if (kept.get(row[at])?.replicates.length !== resamples) kept.set(row[at], over(row))
      return kept.get(row[at])
    }
    const rival = baseline === undefined ? undefined : systems.get(baseline)
    const rivalScore = rival && overAll(rival)
    function scoreOf(row: SheetRow): SystemScore | null {
      const own = overAll(row)
      if (!own) return null
      const score: SystemScore = { value: own.value, n: own.n, ci: percentiles(own) }
      if (!rival || !rivalScore || row === rival || row === sheet.unchanged) return score
      const shared = sourcesOf(row[at]).filter((source) => rival[at][source])
      if (shared.length < FEWEST_SOURCES) return score
      const onShared = (whole: Resampled, of: SheetRow) => (whole.n === shared.length ? whole : over(of, shared)!)
      return { ...score, test: pairedTest(onShared(own, row), onShared(rivalScore, rival)) }
    }
    const scores = [...systems.values()].map(scoreOf)
    const tests = scores.flatMap((score) => score?.test ?? [])
    holm(tests.map(({ p }) => p)).forEach((pHolm, index) => (tests[index].pHolm = pHolm))
    return { source: scoreOf(sheet.unchanged), scores }
  })

  return {
    sources,
    resamples,
    baseline,
    metrics: metrics.map(({ name, label, more, signature }) => ({ name, label, more, signature })),
    source: columns.map(({ source }) => source),
    systems: [...systems.keys()].map((system, row) => ({ system, scores: columns.map(({ scores }) => scores[row]) })),
  }
}
