import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { wholeNumber } from '@/core/fields'
import { parseInput } from '@/core/parse-input'
import { db } from '../db/client'
import type { Actor } from '../projects/actor'
import { followUpName } from './copy-name'
import type { Design } from './design'
import { designFields } from './design-fields'
import { followFields } from './follow-fields'
import { openStudy, studyInput } from './open-study'

export const followStudyInput = studyInput.extend({
  name: designFields.shape.name.optional(),
  size: wholeNumber(1, 1_000_000).optional().describe('Sources to draw. By default, as many as before.'),
  sources: followFields.shape.sources,
  raters: followFields.shape.raters,
})

/** A new draft with a launched study's design, which follows that study. */
export async function followStudy(actor: Actor, input: z.input<typeof followStudyInput>): Promise<{ id: string }> {
  const { name, size, sources, raters, ...key } = parseInput(followStudyInput, input)
  const { id, projectId, datasetId, textLang, status, design: earlier } = await openStudy(actor, key, 'researcher')
  if (status === 'draft')
    throw new ParaPanelError('conflict', 'Only a launched study can be followed. Launch this draft, or copy it.')
  const design: Design = {
    ...earlier,
    name: name ?? followUpName(earlier.name),
    // Automatic checks are made from the sources that come next in a seed's order, so the same seed would draw just those.
    seed: sources === 'new' ? (earlier.seed + 1) % 2 ** 31 : earlier.seed,
    sample: { ...earlier.sample, size: size ?? earlier.sample.size },
    // Codes and places belong to one posting on a crowd platform, and the earlier study's raters know its codes.
    recruitment: designFields.shape.recruitment.parse({
      participantParameter: earlier.recruitment.participantParameter,
    }),
    follows: { study: id, sources, raters },
  }
  return db().study.create({
    data: { projectId, datasetId, textLang, name: design.name, design },
    select: { id: true },
  })
}
