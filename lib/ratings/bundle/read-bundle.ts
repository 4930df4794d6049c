import { stat } from 'node:fs/promises'
import path from 'node:path'
import { text } from 'node:stream/consumers'
import { z } from 'zod'
import { errorIn } from '../../formats/place'
import type { Roles } from '../../formats/roles'
import { inputName, unpack, type Input } from '../../formats/unpack'
import { analysisOptions, type AnalysisOptions } from '../analysis-options'
import { publishedCriterion, readPublishedCriterion } from '../criterion'
import { aboutSchema, metricInfoSchema, raterSchema, unitSchema, type Evaluation } from '../evaluation'
import { ratingRoles, type RatingRole } from '../files/rating-roles'
import { RatingReader } from '../files/read-ratings'
import { readScores } from '../files/read-scores'
import { metricColumn } from '../metric-column'

export const bundleFiles = {
  manifest: 'bundle.json',
  ratings: 'ratings.csv',
  excluded: 'ratings-excluded.csv',
  scores: 'scores.csv',
}

const manifestSchema = z.object({
  format: z.literal('parapanel-bundle'),
  version: z.literal([1, 2], 'this bundle needs a newer ParaPanel'),
  about: aboutSchema,
  options: analysisOptions,
  criteria: z.array(publishedCriterion).min(1),
  raters: z.array(raterSchema),
  /** Texts without a rating, which several systems share and so tie on. */
  unrated: z.array(unitSchema).optional(),
  metrics: z.array(metricInfoSchema.extend({ inWords: z.boolean().optional() })),
})

/** Our own files spell each role's name, so that no extra column is taken for one. */
const exactRoles = Object.fromEntries(Object.keys(ratingRoles).map((role) => [role, {}])) as Roles<RatingRole>
const ownColumns = Object.fromEntries(['item', 'system', 'rater', 'criterion', 'score'].map((role) => [role, role]))

export type Manifest = z.output<typeof manifestSchema>

/** Reads one file of an archive or folder, wherever in it that file lies. Undefined if it is not there. */
async function withMember<Result>(
  input: Input,
  name: string,
  read: (member: { name: string; stream: AsyncIterable<Uint8Array> }) => Promise<Result>,
) {
  for await (const file of unpack(input)) {
    if ('bytes' in file && path.posix.basename(file.member ?? '') === name)
      return await read({ name: file.name, stream: file.bytes })
  }
}

async function readManifest({ name, stream }: { name: string; stream: AsyncIterable<Uint8Array> }): Promise<Manifest> {
  const json: unknown = await text(stream)
    .then(JSON.parse)
    .catch(() => Promise.reject(errorIn(name, 'it is not valid JSON.')))
  const { data, error } = manifestSchema.safeParse(json)
  if (error) throw errorIn(name, `${error.issues[0].path.join('.')}: ${error.issues[0].message}.`)
  return data
}

/** The manifest of a bundle, as a zip file or unpacked. Undefined if the input is something else. */
export async function findManifest(input: Input): Promise<Manifest | undefined> {
  // Anything else may be a pipe, which can be read only once.
  const isFolder = typeof input === 'string' && (await stat(input).catch(() => undefined))?.isDirectory()
  if (isFolder || /\.zip$/i.test(inputName(input))) return withMember(input, bundleFiles.manifest, readManifest)
}

/** Undefined if the input is no bundle. `open` is called once for each of its files. */
export async function readBundle(
  open: () => Input,
): Promise<{ evaluation: Evaluation; options: AnalysisOptions } | undefined> {
  const name = inputName(open())
  const manifest = await findManifest(open())
  if (!manifest) return undefined

  const reader = new RatingReader({
    columns: ownColumns,
    trusted: true,
    scales: new Map(manifest.criteria.flatMap((each) => (each.kind === 'scale' ? [[each.name, each.scale]] : []))),
    kinds: new Map(manifest.criteria.map(({ name, kind }) => [name, kind])),
  })
  const add = (file: string) => withMember(open(), file, (member) => reader.read(member, exactRoles).then(() => true))
  if (!(await add(bundleFiles.ratings))) throw errorIn(name, `the bundle lacks ${bundleFiles.ratings}.`)
  await add(bundleFiles.excluded)
  reader.keepUnrated(manifest.unrated ?? [])
  const read = reader.finish(name, { ...manifest, criteria: manifest.criteria.map(readPublishedCriterion) })

  const inWords = manifest.metrics.filter(({ inWords }) => inWords).map(({ name }) => name)
  const scores =
    manifest.metrics.length > 0 && read.units.length > 0
      ? await withMember(open(), bundleFiles.scores, (member) =>
          readScores(member, { units: read.units }, { trusted: true, mayBeEmpty: true, inWords }),
        )
      : { metrics: [] }
  if (!scores) throw errorIn(name, `the bundle lacks ${bundleFiles.scores}.`)
  const infos = manifest.metrics.map(({ inWords, ...info }) => info)
  const metrics = infos.map((info) => ({
    ...(scores.metrics.find((column) => column.name === info.name) ?? metricColumn(info.name, read.units.length)),
    ...info,
  }))
  const pool = scores.pool && {
    units: scores.pool.units,
    metrics: scores.pool.metrics.map((column) => ({ ...column, ...infos.find(({ name }) => name === column.name) })),
  }
  return { evaluation: { ...read, about: manifest.about, metrics, pool }, options: manifest.options }
}
