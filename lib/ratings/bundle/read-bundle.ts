import { stat } from 'node:fs/promises'
import path from 'node:path'
import { text } from 'node:stream/consumers'
import { z } from 'zod'
import { errorIn } from '../../formats/place'
import { inputName, unpack, type Input } from '../../formats/unpack'
import { analysisOptions, type AnalysisOptions } from '../analysis-options'
import { publishedCriterion, readPublishedCriterion } from '../criterion'
import type { Evaluation } from '../evaluation'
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
  version: z.literal(1, 'this bundle needs a newer ParaPanel'),
  about: z.object({
    title: z.string(),
    lang: z.string().optional(),
    notes: z.array(z.string()),
    study: z
      .object({
        status: z.string(),
        fingerprint: z.string().nullable(),
        ratersPerItem: z.number(),
        sources: z.number(),
        systems: z.array(z.string()),
        progress: z.object({ done: z.number(), planned: z.number() }),
        procedure: z.array(z.string()),
      })
      .optional(),
  }),
  options: analysisOptions,
  criteria: z.array(publishedCriterion).min(1),
  raters: z.array(
    z.object({
      name: z.string(),
      excluded: z.string().optional(),
      member: z.boolean().optional(),
      simulated: z.boolean().optional(),
    }),
  ),
  metrics: z.array(
    z.object({
      name: z.string(),
      label: z.string(),
      signature: z.string().optional(),
      measures: z.enum(['diversity', 'meaning', 'coherence', 'fluency', 'quality']).optional(),
      more: z.enum(['higher', 'lower']).optional(),
    }),
  ),
})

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
    scales: new Map(manifest.criteria.flatMap((each) => (each.kind === 'scale' ? [[each.name, each.scale]] : []))),
  })
  const add = (file: string) => withMember(open(), file, (member) => reader.read(member).then(() => true))
  if (!(await add(bundleFiles.ratings))) throw errorIn(name, `the bundle lacks ${bundleFiles.ratings}.`)
  await add(bundleFiles.excluded)
  const read = reader.finish(name, { ...manifest, criteria: manifest.criteria.map(readPublishedCriterion) })

  const scored = manifest.metrics.length > 0 && read.units.length > 0
  const columns = scored
    ? await withMember(open(), bundleFiles.scores, (member) => readScores(member, read.units, { mayBeEmpty: true }))
    : []
  if (!columns) throw errorIn(name, `the bundle lacks ${bundleFiles.scores}.`)
  const metrics = manifest.metrics.map((info) => ({
    ...(columns.find((column) => column.name === info.name) ?? metricColumn(info.name, read.units.length)),
    ...info,
  }))
  return { evaluation: { ...read, about: manifest.about, metrics }, options: manifest.options }
}
