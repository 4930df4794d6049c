import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { requiredText } from '@/core/fields'
import { parseInput } from '@/core/parse-input'
import { transaction, type Tx } from '../db/client'
import type { Actor } from '../projects/actor'
import { recordAudit } from '../projects/record-audit'
import { listOf } from '../stats/format'
import { barredRaters } from '../studies/earlier-raters'
import { openStudy, studyInput, type Study } from '../studies/open-study'
import { enrol, nameIdentity } from './enrol'
import { linkAddress } from './rater-link'

const addedRaterSchema = z.object({ id: z.string(), name: z.string(), link: z.string().nullable() })
export type AddedRater = z.output<typeof addedRaterSchema>

export const addRatersInput = studyInput.extend({
  names: z
    .array(requiredText(200))
    .min(1, 'Name at least one rater.')
    .max(1000)
    .describe('A name that the project knows is the same person.'),
})

export const addRatersReply = z.object({ items: z.array(addedRaterSchema) })

/** A link that would only turn its holder away is not made at all. Whoever has begun already may go on. */
async function refuseBarred(tx: Tx, study: Study, added: Map<string, AddedRater>): Promise<void> {
  const rule = study.design.follows?.raters ?? 'any'
  if (rule === 'any') return
  const waiting = await tx.participation.findMany({ where: { id: { in: [...added.keys()] }, startedAt: null } })
  const barred = await barredRaters(
    tx,
    study,
    waiting.map(({ raterId }) => raterId),
  )
  const names = waiting.filter(({ raterId }) => barred.has(raterId)).map(({ id }) => added.get(id)!.name)
  if (names.length === 0) return
  const why =
    rule === 'new'
      ? 'took part in an earlier study, whose raters this one leaves out'
      : 'did not pass the earlier study, and this one admits only those who did'
  const message = `${listOf(names.sort())} ${why}. Nobody was added.`
  throw new ParaPanelError('invalid', message, [{ path: 'names', message }])
}

/** Gives each person a link of their own. Someone who is already a rater keeps theirs. */
export async function addRaters(
  actor: Actor,
  input: z.input<typeof addRatersInput>,
): Promise<z.output<typeof addRatersReply>> {
  const { names, ...key } = parseInput(addRatersInput, input)
  const study = await openStudy(actor, key, 'researcher')
  return transaction(async (tx) => {
    const added = new Map<string, AddedRater>()
    const people = names.map((name) => ({ identity: nameIdentity(name), label: name }))
    for (const [at, { id, linkNonce, linkHash }] of (await enrol(tx, study, people)).entries()) {
      if (!added.has(id)) added.set(id, { id, name: names[at], link: linkAddress('rate', linkNonce, linkHash) })
    }
    await refuseBarred(tx, study, added)
    await recordAudit(tx, actor, {
      projectId: key.projectId,
      action: 'raters.added',
      detail: `${added.size} in ${study.name}`,
    })
    return { items: [...added.values()] }
  })
}
