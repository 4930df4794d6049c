import { z } from 'zod'
import { count, listOf, plural } from '../stats/format'
import { extensionSchema, type Extension } from '../studies/extensions'
import { followFields } from '../studies/follow-fields'

/** What a report records of the studies before this one, and of sources that were added after its launch. */
export const historySchema = z.object({
  follows: z
    .object({
      ...followFields.omit({ study: true }).shape,
      fingerprints: z.array(z.string()).describe('Of the study that it follows, and of those before that.'),
    })
    .optional(),
  extensions: z.array(extensionSchema).optional(),
})
export type History = z.output<typeof historySchema>

const short = (fingerprint: string): string => fingerprint.slice(0, 12)

function followingInWords({ fingerprints, sources, raters }: NonNullable<History['follows']>): string[] {
  const several = fingerprints.length > 1
  const earlier = several ? `${fingerprints.length} earlier studies (fingerprints` : 'an earlier study (fingerprint'
  const leftOut = [sources === 'new' && 'sources', raters === 'new' && 'raters'].filter((each) => each !== false)
  return [
    `The study followed ${earlier} ${listOf(fingerprints.map(short), Infinity)})${leftOut.length > 0 ? `, whose ${listOf(leftOut)} were left out` : ''}.`,
    ...(raters === 'passed'
      ? [`Only raters who had passed ${several ? 'the latest of them' : 'that study'} were admitted.`]
      : []),
  ]
}

function extensionInWords({ at, sources, before, reason, fingerprint }: Extension): string {
  const when =
    before.ratings === 0
      ? 'before any rating was given'
      : `after ${plural(before.ratings, 'rating')} (${count(before.done)} of the ${count(before.planned)} answers planned until then)`
  const details = [
    reason && `reason: ${reason.replace(/\.$/, '')}`,
    `fingerprint of the extension ${short(fingerprint)}`,
  ]
  return `On ${at.slice(0, 10)}, ${when}, the sample was extended from ${count(before.sources)} to ${count(before.sources + sources)} sources (${details.filter(Boolean).join('; ')}).`
}

/** For the methods paragraph, and for the notice above the results. */
export function extensionsInWords(extensions: Extension[] = []): string[] {
  const sentences = extensions.map(extensionInWords)
  if (extensions.some(({ before }) => before.ratings > 0))
    sentences.push(
      'Tests and intervals treat the final size as planned, and do not allow for a decision to extend that rested on the results.',
    )
  return sentences
}

export const historyInWords = ({ follows, extensions }: History): string[] => [
  ...(follows ? followingInWords(follows) : []),
  ...extensionsInWords(extensions),
]
