import { Zip, ZipDeflate } from 'fflate'
import { streamCsv, type Cell } from '../../formats/write-csv'
import { analysisOptions, type AnalysisOptions } from '../analysis-options'
import { publishCriterion } from '../criterion'
import type { Evaluation } from '../evaluation'
import { pairNames, ratingRows } from '../files/rating-rows'
import { countsHeader } from '../files/read-scores'
import { countsOf } from '../metric-column'
import { bundleFiles, type Manifest } from './read-bundle'

function scoreTable(evaluation: Evaluation) {
  const { units, metrics } = evaluation
  const pairOf = pairNames(evaluation)
  const pooled = metrics.filter(({ counts }) => counts)
  function* rows(): Generator<Cell[]> {
    for (const [unit, { item, systems }] of units.entries()) {
      const scores = metrics.map(({ values }) => (Number.isNaN(values[unit]) ? null : values[unit]))
      const counts = pooled.map((metric) => countsOf(metric, unit)?.join(' '))
      for (const system of systems) yield [item, system, pairOf(unit), ...scores, ...counts]
    }
  }
  const names = [...metrics.map(({ name }) => name), ...pooled.map(({ name }) => countsHeader(name))]
  return { headers: ['item', 'system', 'pair', ...names], rows: rows() }
}

/** An analysis that goes with the data: its options, and further files by name. */
export interface Enclosure {
  options: AnalysisOptions
  files: Record<string, string>
}

/** A zip file from which `parapanel analyze` recomputes a report. */
export async function* writeBundle(evaluation: Evaluation, enclosure?: Enclosure): AsyncGenerator<Uint8Array> {
  const { about, criteria, raters, metrics } = evaluation
  const manifest: Manifest = {
    format: 'parapanel-bundle',
    version: 1,
    about,
    options: enclosure?.options ?? analysisOptions.parse({}),
    criteria: criteria.map(publishCriterion),
    raters,
    metrics: metrics.map(({ name, label, signature, measures, more }) => ({ name, label, signature, measures, more })),
  }
  const csv = ({ headers, rows }: ReturnType<typeof ratingRows>) => streamCsv(headers, rows)
  const files = new Map<string, AsyncIterable<string> | string[]>([
    [bundleFiles.manifest, [JSON.stringify(manifest, null, 2)]],
    [bundleFiles.ratings, csv(ratingRows(evaluation, ({ excluded }) => excluded === undefined))],
  ])
  for (const [name, text] of Object.entries(enclosure?.files ?? {})) files.set(name, [text])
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
