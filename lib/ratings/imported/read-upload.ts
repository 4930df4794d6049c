import { createReadStream } from 'node:fs'
import type { z } from 'zod'
import { quickMetrics } from '@/inference/metrics/list'
import type { Models } from '@/inference/models/models'
import { db } from '../../db/client'
import type { Input } from '../../formats/unpack'
import { describeBundleOptions } from '../analysis-options'
import { readBundle } from '../bundle/read-bundle'
import { columnsAsScores } from '../columns-as-scores'
import { withLowerIsBetter } from '../directions'
import type { Evaluation } from '../evaluation'
import { describeRatings } from '../files/describe-ratings'
import { readRatings } from '../files/read-ratings'
import { parseTypedOptions } from '../files/typed-options'
import { giveWayIfLarge } from '../give-way'
import { mergeScores } from '../merge-scores'
import { hasTexts, scoreUnits } from '../score-units'
import { withoutPersonalColumns } from './personal-columns'
import type { importOptions } from './reading-options'
import { storeBundle } from './stored-bundle'

/** Lets a file that lies at `path` be read several times, under the name that it was uploaded with. */
export const opener = (name: string, path: string) => () => ({
  name,
  stream: { [Symbol.asyncIterator]: () => createReadStream(path).iterator() },
})

/** A file may hold worker ids or real names. Pseudonyms keep the raters' order, and so every number. */
function pseudonymise(evaluation: Evaluation): { evaluation: Evaluation; raterNames: Record<string, string> } {
  const width = Math.max(2, String(evaluation.raters.length).length)
  const raters = evaluation.raters.map((rater, at) => ({ ...rater, name: `R${String(at + 1).padStart(width, '0')}` }))
  const raterNames = Object.fromEntries(raters.map(({ name }, at) => [name, evaluation.raters[at].name]))
  return { evaluation: { ...evaluation, raters }, raterNames }
}

async function readFile(input: Input, options: z.output<typeof importOptions>): Promise<Evaluation> {
  const columns: string[] = []
  const read = await readRatings(input, { ...parseTypedOptions(options), onRead: (account) => columns.push(account) })
  const scored = withLowerIsBetter(columnsAsScores(read, options.scoreColumns ?? []), options.lowerIsBetter ?? [])
  const evaluation = withoutPersonalColumns(scored)
  return { ...evaluation, about: { ...evaluation.about, reading: [...columns, ...describeRatings(evaluation)] } }
}

/** Reads, scores and stores an uploaded file of ratings, which lies at `path`. */
export async function readUpload(ratingSetId: string, path: string, options: z.output<typeof importOptions>) {
  const open = opener(options.file, path)
  const bundle = await readBundle(open)
  const { evaluation, raterNames } = pseudonymise(bundle?.evaluation ?? (await readFile(open(), options)))
  giveWayIfLarge(evaluation)
  evaluation.about.lang ??= options.lang

  if (options.score && !bundle && hasTexts(evaluation)) {
    const requests = quickMetrics({ references: evaluation.units.some(({ references }) => references?.length) })
    // These metrics never ask for a model.
    const context = { lang: options.lang, models: {} as Models }
    const own = evaluation.metrics
    evaluation.metrics = await scoreUnits(
      evaluation,
      requests.map(({ name }) => ({ name })),
      context,
    )
    // Own scores that are named like a metric get another name.
    if (own.length > 0) evaluation.metrics = mergeScores(evaluation, { metrics: own }).evaluation.metrics
  }
  await db().ratingSet.update({ where: { id: ratingSetId }, data: { raterNames } })
  return {
    summary: await storeBundle(ratingSetId, { evaluation, options: bundle?.options }),
    warnings: evaluation.about.notes.concat(describeBundleOptions(bundle?.options) ?? []),
  }
}
