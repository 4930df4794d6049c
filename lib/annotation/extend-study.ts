import { z } from 'zod'
import { counted } from '@/core/counted'
import { ParaPanelError } from '@/core/error'
import { storableText, wholeNumber } from '@/core/fields'
import { parseInput } from '@/core/parse-input'
import { runOperation } from '../operations/operation'
import type { Actor } from '../projects/actor'
import { projectUnnamer } from '../projects/identities'
import { recordAudit } from '../projects/record-audit'
import { countSeats } from '../studies/count-seats'
import { extensionsOf, type Extension } from '../studies/extensions'
import { openStudy, placesOf, studyInput, type Study } from '../studies/open-study'
import { planExtension } from '../studies/plan-extension'
import { storeScreens } from '../studies/store-screens'
import { countedRatings } from './counted-ratings'

export const extendStudyInput = studyInput.extend({
  sources: wholeNumber(1, 1_000_000).describe('Sources to add.'),
  from: wholeNumber(1, 10_000_000)
    .optional()
    .describe('The sources that the study holds now, so that a request sent twice extends it once.'),
  reason: storableText(300).default('').describe('Why. Every report repeats it.'),
})

/** As a report counts them: a comparison is one rating for its whole screen. */
async function countRatings({ id, design }: Study): Promise<number> {
  const compared = new Set(design.criteria.filter(({ kind }) => kind === 'comparison').map(({ name }) => name))
  let ratings = 0
  for await (const page of countedRatings(id)) {
    for (const unit of page)
      ratings += unit.ratings.filter(
        ({ criterion, detail }) => !compared.has(criterion) || detail?.position === 0,
      ).length
  }
  return ratings
}

/** Adds sources to a launched study. Until the last step, their screens wait in a round that is not open. */
export async function extendStudy(actor: Actor, input: z.input<typeof extendStudyInput>): Promise<Extension> {
  const { sources: wanted, from, reason, ...key } = parseInput(extendStudyInput, input)
  const { id, projectId, name } = await openStudy(actor, key, 'researcher')
  const spec = { kind: 'extension', targetId: id, projectId, userId: actor.id, label: `Extending ${name}` } as const
  return runOperation(spec, async (operation) => {
    // Read anew, since this may have waited for another extension.
    const study = await openStudy(actor, key, 'researcher')
    const { present, limit, sources, screens, answers, places, plan } = await planExtension(study, wanted)
    if (from !== undefined && from !== present)
      throw new ParaPanelError('conflict', `This study holds ${counted(present, 'source')} by now. Look at it again.`)
    if (sources.length < wanted) throw new ParaPanelError('invalid', limit, [{ path: 'sources', message: limit }])

    const earlier = extensionsOf(study)
    const previous = earlier.at(-1)?.fingerprint ?? study.fingerprint!
    const fingerprint = await storeScreens(operation, id, { design: study.design, sources, screens }, previous)

    const { seats, filledSeats } = await countSeats(id)
    const extension: Extension = {
      at: new Date().toISOString(),
      sources: sources.length,
      answers,
      places,
      before: { sources: present, ratings: await countRatings(study), done: filledSeats, planned: seats },
      fingerprint,
      // Viewers and bundles get the reason, and neither may name a rater.
      reason: (await projectUnnamer(projectId))(reason),
    }
    const round = study.openRound + 1
    await operation.step(async (tx) => {
      await tx.$executeRaw`
        INSERT INTO "Seat" ("screenId", number, "studyId", phase, position)
        SELECT id, 1, "studyId", phase, position FROM "Screen"
        WHERE "studyId" = ${id} AND purpose = 'real' AND position = ANY(${screens.map(({ position }) => position)}::int[])`
      const now = await tx.study.update({
        where: { id },
        data: { openRound: round, plan, extensions: [...earlier, extension] },
      })
      const set = placesOf({ places: now.places, design: study.design })
      if (set && places > 0) await tx.study.update({ where: { id }, data: { places: set + places } })
      const detail = `${name}, from ${present} to ${counted(present + sources.length, 'source')}`
      await recordAudit(tx, actor, { projectId, action: 'study.extended', detail })
    })
    return extension
  })
}
