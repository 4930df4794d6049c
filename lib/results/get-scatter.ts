import type { z } from 'zod'
import { parseInput } from '@/core/parse-input'
import { scatterChoice, type Scatter } from '../analysis/browse/scatter'
import type { Actor } from '../projects/actor'
import { analysisOptions } from '../ratings/analysis-options'
import { findSubject, withOptionsOf, type SubjectInput } from '../ratings/find-subject'
import { ask } from './process/ask'

export const scatterOptions = analysisOptions.extend(scatterChoice.shape)

/** One metric against one criterion, point by point, with the texts on which they disagree most. */
export async function getScatter(actor: Actor, input: SubjectInput & z.input<typeof scatterOptions>): Promise<Scatter> {
  const subject = await findSubject(actor, input)
  const { criterion, metric, ...options } = parseInput(scatterOptions, withOptionsOf(subject, input))
  return ask(subject.id, 'scatter', subject, options, { criterion, metric })
}
