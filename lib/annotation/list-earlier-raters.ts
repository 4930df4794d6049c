import { z } from 'zod'
import { parseInput } from '@/core/parse-input'
import { db } from '../db/client'
import type { Actor } from '../projects/actor'
import { KNOWS_RATERS } from '../projects/identities'
import { earlierRaters } from '../studies/earlier-raters'
import { earlierStudies } from '../studies/earlier-studies'
import { openStudy, studyInput } from '../studies/open-study'

export const earlierRatersReply = z.object({
  items: z.array(
    z.object({
      pseudonym: z.string(),
      label: z.string().describe('Their name or participant id.'),
      viaOpenLink: z.boolean(),
      passed: z.boolean(),
      enrolled: z.boolean().describe('They are a rater of this study already.'),
    }),
  ),
})
export type EarlierRaters = z.output<typeof earlierRatersReply>

/** The raters of the studies before this one, for a crowd platform's list of whom to allow or block. Erased ones have no id to list. */
export async function listEarlierRaters(actor: Actor, input: z.input<typeof studyInput>): Promise<EarlierRaters> {
  const study = await openStudy(actor, parseInput(studyInput, input), KNOWS_RATERS)
  const studyIds = (await earlierStudies(study)).map(({ id }) => id)
  const passed = new Map((await earlierRaters(db(), studyIds)).map((rater) => [rater.raterId, rater.passed]))
  const raters = await db().rater.findMany({
    where: { id: { in: [...passed.keys()] }, label: { not: null }, simulated: false },
    include: { participations: { select: { studyId: true, viaOpenLink: true } } },
  })
  const items = raters.map(({ id, pseudonym, label, participations }) => ({
    pseudonym,
    label: label!,
    viaOpenLink: participations.some(({ viaOpenLink }) => viaOpenLink),
    passed: passed.get(id)!,
    enrolled: participations.some(({ studyId }) => studyId === study.id),
  }))
  return { items: items.sort((a, b) => a.pseudonym.localeCompare(b.pseudonym, 'en', { numeric: true })) }
}
