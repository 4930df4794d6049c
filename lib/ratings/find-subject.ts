import type { z } from 'zod'
import { parseInput } from '@/core/parse-input'
import type { Actor } from '../projects/actor'
import { openStudy, studyInput } from '../studies/open-study'
import type { AnalysisOptions } from './analysis-options'
import { findRatingSet, type ratingSetInput } from './imported/find-rating-set'
import { studyVersion } from './study/study-version'

/** What results are about: a study, or imported ratings. */
export type SubjectInput = z.input<typeof studyInput> | z.input<typeof ratingSetInput>

export interface Subject {
  kind: 'study' | 'ratings'
  id: string
  name: string
  /** Changes whenever the results could. */
  version: string
  foundAt: number
  /** For an imported bundle, the options that it was exported with. */
  options?: AnalysisOptions
}

/** Checks that the actor may see a subject's results. It reads no ratings. */
export async function findSubject(actor: Actor, input: SubjectInput): Promise<Subject> {
  const foundAt = Date.now()
  if ('studyId' in input) {
    const study = await openStudy(actor, parseInput(studyInput, input), 'viewer')
    return { kind: 'study', id: study.id, name: study.name, version: await studyVersion(study), foundAt }
  }
  const { id, name, revision, summary } = await findRatingSet(actor, input)
  return { kind: 'ratings', id, name, version: `${revision} ${name}`, foundAt, options: summary.options }
}

/** Fills in the options that a request leaves open, so that a bundle gives the numbers that it was exported with. */
export const withOptionsOf = ({ options }: Subject, input: object): object => ({
  ...options,
  ...Object.fromEntries(Object.entries(input).filter(([, value]) => value !== undefined)),
})
