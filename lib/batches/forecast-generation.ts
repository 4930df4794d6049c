import { isDeepStrictEqual } from 'node:util'
import { z } from 'zod'
import { parseInput } from '@/core/parse-input'
import type { Forecast } from '@/inference/generators/generator'
import { findGenerator } from '@/inference/generators/list'
import { downloadFor } from '@/inference/models/built-in'
import { knownModels } from '@/inference/onnx/store/known-models'
import { isFolder } from '@/inference/onnx/store/names'
import { findDataset } from '../corpora/find-dataset'
import { countSources, sourceOf } from '../corpora/shown'
import { db } from '../db/client'
import type { Actor } from '../projects/actor'
import { requireRole } from '../projects/require-role'
import type { GenerateInput } from './generate-task'
import { checkOptions, startGenerationInput, withDefaults } from './start-generation'

export const forecastGenerationInput = startGenerationInput.pick({
  projectId: true,
  datasetId: true,
  systems: true,
  sentences: true,
  limit: true,
})

export const generationForecastSchema = z.object({
  downloads: z
    .array(z.object({ model: z.string(), bytes: z.int().nullable().describe('Known for the default models.') }))
    .describe('The models that the store of the web server’s machine still lacks.'),
  systems: z.array(
    z.object({
      generator: z.string(),
      seconds: z.number().nullable().describe('For one worker, without downloads and scores. Null if unknown.'),
      measuredHere: z.boolean().describe('The speed is that of an earlier batch, and not that of two typical cores.'),
    }),
  ),
})
export type GenerationForecast = z.output<typeof generationForecastSchema>

/** The mean length of a sentence of news. */
const SENTENCE_BYTES = 135
const SAMPLED_TEXTS = 200
/** The pace of fewer texts is mostly the time that the models took to load. */
const TELLING_TEXTS = 20

async function meanBytes(datasetId: string): Promise<number> {
  const [{ mean }] = await db().$queryRaw<{ mean: number | null }[]>`
    SELECT avg((SELECT octet_length(body) FROM "Text" WHERE id = i."textId"))::float AS mean
    FROM (SELECT * FROM "Source" i WHERE ${sourceOf(datasetId)} ORDER BY i.id LIMIT ${SAMPLED_TEXTS}) i`
  return mean ?? 0
}

/** Seconds for a byte of text, in the project's latest batch that ran this generator with these options. */
async function earlierPace(projectId: string, generator: string, options: object): Promise<number | undefined> {
  const parts = await db().batchPart.findMany({
    where: {
      task: 'generate',
      batch: { projectId },
      secondsPerUnit: { not: null },
      input: { path: ['generator'], equals: generator },
    },
    select: { input: true, done: true, reused: true, secondsPerUnit: true, batch: { select: { datasetId: true } } },
    orderBy: { id: 'desc' },
    take: 50,
  })
  const part = parts.find(
    ({ input, done, reused }) =>
      done - reused >= TELLING_TEXTS && isDeepStrictEqual(withDefaults(input as GenerateInput).options, options),
  )
  return part && part.secondsPerUnit! / Math.max(1, await meanBytes(part.batch.datasetId))
}

async function missingModels(names: string[]): Promise<GenerationForecast['downloads']> {
  const known = await knownModels()
  return [...new Set(names.map(downloadFor))].flatMap((model) => {
    const found = known.find(({ id }) => id === model)
    if (found?.state === 'ready' || isFolder(model)) return []
    return [{ model, bytes: found ? found.bytes - found.bytesOnDisk : null }]
  })
}

/** What a batch would download, and about how long each of its systems would take. It starts nothing. */
export async function forecastGeneration(
  actor: Actor,
  input: z.input<typeof forecastGenerationInput>,
): Promise<GenerationForecast> {
  const request = parseInput(forecastGenerationInput, input)
  const { projectId, sentences, limit = Infinity } = request
  await requireRole(actor, projectId, 'researcher')
  const { id, lang } = await findDataset(request)
  const mean = await meanBytes(id)
  const bytes = Math.min(mean * (await countSources(id)), limit * (sentences ? sentences * SENTENCE_BYTES : mean || 1))

  const models: string[] = []
  const systems: GenerationForecast['systems'] = []
  for (const [at, { generator, options: given }] of request.systems.entries()) {
    const options = checkOptions(generator, given, at)
    const forecast: Forecast = findGenerator(generator).forecast?.(options, lang) ?? { models: [] }
    const earlier = await earlierPace(projectId, generator, options)
    const { secondsPerSentence: usual } = forecast
    const pace = earlier ?? (usual === undefined ? undefined : usual / SENTENCE_BYTES)
    models.push(...forecast.models)
    systems.push({ generator, seconds: pace === undefined ? null : pace * bytes, measuredHere: earlier !== undefined })
  }
  return { downloads: await missingModels(models), systems }
}
