import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { parseInput } from '@/core/parse-input'
import type { Actor } from '../projects/actor'
import { openStudy, studyInput } from './open-study'
import { MOST_ADDED_SCREENS, planExtension } from './plan-extension'
import { realShare } from './raters-needed'

export const previewExtensionInput = studyInput.extend({
  sources: z.coerce
    .number()
    .int('Enter a whole number.')
    .min(1, 'Use 1 or more.')
    .max(1_000_000)
    .default(MOST_ADDED_SCREENS)
    .describe('Sources to add. Without it, as many as one extension can.'),
})

export const extensionPreviewSchema = z
  .union([
    z.object({ refusal: z.string().describe('Why this study cannot be extended.') }),
    z.object({
      present: z.int().describe('The sources that the study holds now.'),
      most: z.int().describe('The most sources that one extension can add.'),
      limit: z.string().describe('Why it is not more.'),
      sources: z.int(),
      screens: z.int(),
      answers: z.int(),
      quotas: z.int().nullable().describe('With a quota, the raters whose quotas these answers fill.'),
      places: z.int().describe('What would be added to the places, if their number has been set.'),
      warnings: z.array(z.string()),
    }),
  ])
  .meta({ id: 'ExtensionPreview' })
export type ExtensionPreview = z.output<typeof extensionPreviewSchema>

/** What extending a study would add, or why it cannot be extended. */
export async function previewExtension(
  actor: Actor,
  input: z.input<typeof previewExtensionInput>,
): Promise<ExtensionPreview> {
  const { sources: wanted, ...key } = parseInput(previewExtensionInput, input)
  const study = await openStudy(actor, key, 'viewer')
  const { design } = study
  try {
    const { sources, screens, plan: _plan, ...figures } = await planExtension(study, wanted)
    const quotas = design.quota && Math.ceil(figures.answers / (design.quota * realShare(design)))
    return { ...figures, sources: sources.length, screens: screens.length, quotas }
  } catch (error) {
    if (error instanceof ParaPanelError) return { refusal: error.message }
    throw error
  }
}
