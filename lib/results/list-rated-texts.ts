import type { z } from 'zod'
import type { Page } from '@/core/fields'
import { parseInput } from '@/core/parse-input'
import { textFilter, type RatedText } from '../analysis/browse/rated-texts'
import type { Actor } from '../projects/actor'
import { analysisOptions } from '../ratings/analysis-options'
import { findSubject, withOptionsOf, type SubjectInput } from '../ratings/find-subject'
import { ask } from './process/ask'

export const ratedTextsOptions = textFilter.extend({ excluded: analysisOptions.shape.excluded })

/** Rated texts with every rating and score. */
export async function listRatedTexts(
  actor: Actor,
  input: SubjectInput & z.input<typeof ratedTextsOptions>,
): Promise<Page<RatedText>> {
  const subject = await findSubject(actor, input)
  const { excluded, ...filter } = parseInput(ratedTextsOptions, withOptionsOf(subject, input))
  return ask(subject.id, 'texts', subject, analysisOptions.parse({ excluded }), filter)
}
