import { z } from 'zod'
import { parseInput } from '@/core/parse-input'
import type { Actor } from '../projects/actor'
import { designSchema } from './design'
import { draftVersion } from './draft-version'
import { extensionSchema, extensionsOf } from './extensions'
import { openStudy, studyInput } from './open-study'

export const studyViewSchema = z
  .object({
    id: z.string(),
    projectId: z.string(),
    datasetId: z.string().nullable(),
    name: z.string(),
    status: z.enum(['draft', 'running', 'paused', 'closed']),
    design: designSchema,
    version: z.string().describe('Changes with the design and the data set. Send it along when you replace them.'),
    fingerprint: z.string().nullable().describe('SHA-256 of the design and the sampled texts, from the launch on.'),
    extensions: z.array(extensionSchema).describe('Sources that were added after the launch.'),
    textLang: z.string().describe('The language of the texts, which need not be that of the instructions.'),
    createdAt: z.date(),
    launchedAt: z.date().nullable(),
  })
  .meta({ id: 'Study' })
export type StudyView = z.output<typeof studyViewSchema>

export async function getStudy(actor: Actor, input: z.input<typeof studyInput>): Promise<StudyView> {
  const study = await openStudy(actor, parseInput(studyInput, input), 'viewer')
  const { id, projectId, datasetId, name, status, design, fingerprint, textLang, createdAt, launchedAt } = study
  return {
    id,
    projectId,
    datasetId,
    name,
    status,
    design,
    fingerprint,
    textLang,
    createdAt,
    launchedAt,
    extensions: extensionsOf(study),
    version: draftVersion(study),
  }
}
