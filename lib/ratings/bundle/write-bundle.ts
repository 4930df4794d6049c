import { Zip, ZipDeflate } from 'fflate'
import { streamCsv, type Cell } from '../../formats/write-csv'
import { analysisOptions, type AnalysisOptions } from '../analysis-options'
import { publishCriterion } from '../criterion'
import type { Evaluation, MetricColumn } from '../evaluation'
import { pairNames, ratingRows } from '../files/rating-rows'
import { countsHeader } from '../files/read-scores'
import { countsOf } from '../metric-column'
import { bundleFiles, type Manifest } from './read-bundle'

const cellOf = ({ values, words }: MetricColumn, unit: number): Cell =>
  words?.[unit] ?? (Number.isNaN(values[unit]) ? null : values[unit])

/** The rated texts come first, and the pool after them. */
function scoreTable(evaluation: Evaluation) {
  const { units, metrics, pool } = evaluation
  const pairOf = pairNames(evaluation)
  const pooled = metrics.filter(({ counts }) => counts)
  function* rows(): Generator<Cell[]> {
    for (const [unit, { item, systems }] of units.entries()) {
      const scores = metrics.map((metric) => cellOf(metric, unit))
      const counts = pooled.map((metric) => countsOf(metric, unit)?.join(' '))
      for (const system of systems) yield [item, system, pairOf(unit), ...scores, ...counts]
    }
    const unrated = metrics.map(({ name }) => pool?.metrics.find((column) => column.name === name))
    for (const [unit, { item, systems, pair }] of pool?.units.entries() ?? []) {
      const scores = unrated.map((metric) => metric && cellOf(metric, unit))
      for (const system of systems) yield [item, system, pair, ...scores, ...pooled.map(() => null)]
    }
  }
  const names = [...metrics.map(({ name }) => name), ...pooled.map(({ name }) => countsHeader(name))]
  return { headers: ['item', 'system', 'pair', ...names], rows: rows() }
}

/** An analysis that goes with the data: its options, and further files by name. */
export interface Enclosure {
  options: AnalysisOptions
  files: Record<string, string | AsyncIterable<string>>
}

/** A zip file from which `parapanel analyze` recomputes a report. */
export async function* writeBundle(evaluation: Evaluation, enclosure?: Enclosure): AsyncGenerator<Uint8Array> {
  const { about, criteria, raters, metrics } = evaluation
  const [rated, pairOf] = [new Set(evaluation.ratings.unit), pairNames(evaluation)]
  const unrated = evaluation.units.flatMap((unit, at) => (rated.has(at) ? [] : { ...unit, pair: pairOf(at) }))
  const manifest: Manifest = {
    format: 'parapanel-bundle',
    // Release 1 would misread anything else, so it must refuse it.
    version:
      criteria.every((each) => each.kind === 'scale' && !each.decimals && !each.lowerIsBetter) &&
      !evaluation.units.some(({ chance }) => chance)
        ? 1
        : 2,
    about,
    options: enclosure?.options ?? analysisOptions.parse({}),
    criteria: criteria.map(publishCriterion),
    raters,
    unrated: unrated.length > 0 ? unrated : undefined,
    metrics: metrics.map(({ name, label, signature, measures, more, words }) => ({
      name,
      label,
      signature,
      measures,
      more,
      inWords: words && true,
    })),
  }
  const csv = ({ headers, rows }: ReturnType<typeof ratingRows>) => streamCsv(headers, rows)
  const files = new Map<string, AsyncIterable<string> | string[]>([
    [bundleFiles.manifest, [JSON.stringify(manifest, null, 2)]],
    [bundleFiles.ratings, csv(ratingRows(evaluation, ({ excluded }) => excluded === undefined))],
  ])
  for (const [name, text] of Object.entries(enclosure?.files ?? {}))
    files.set(name, typeof text === 'string' ? [text] : text)
  if (raters.some(({ excluded }) => excluded !== undefined)) {
    files.set(bundleFiles.excluded, csv(ratingRows(evaluation, ({ excluded }) => excluded !== undefined)))
  }
  if (metrics.length > 0) files.set(bundleFiles.scores, csv(scoreTable(evaluation)))

  const packed: Uint8Array[] = []
  const zip = new Zip((error, chunk) => {
    if (error) throw error
    packed.push(chunk)
  })
  for (const [name, texts] of files) {
    const file = new ZipDeflate(name)
    zip.add(file)
    for await (const text of texts) {
      file.push(Buffer.from(text))
      yield* packed.splice(0)
    }
    file.push(new Uint8Array(), true)
  }
  zip.end()
  yield* packed
}
