import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { idField, requiredText } from '@/core/fields'
import { parseInput } from '@/core/parse-input'
import { nameIdentity } from '../annotation/enrol'
import { linkAddress, newLink } from '../annotation/rater-link'
import { unnameDecisions } from '../annotation/unname-decisions'
import { transaction, type Tx } from '../db/client'
import type { Adjudicator } from '../db/generated/client'
import type { Actor } from '../projects/actor'
import { unnamer } from '../projects/identities'
import { recordAudit } from '../projects/record-audit'
import { hashToken } from '../projects/tokens'
import { openStudy, studyInput, type Study } from '../studies/open-study'
import { pseudonymOf, roleOf } from './sitting'

const MOST_ADJUDICATORS = 100

export const linkOf = ({ linkNonce, linkHash }: Adjudicator): string | null =>
  linkAddress('adjudicate', linkNonce, linkHash)

/** The rater whom the project knows by one of these identities, or else a new one with the first, who has no study yet. */
async function raterOf(tx: Tx, projectId: string, identities: string[]): Promise<string> {
  const hashes = identities.map((identity) => hashToken(`${projectId} ${identity}`))
  for (const identity of hashes) {
    const known = await tx.rater.findFirst({ where: { projectId, identity } })
    if (known) return known.id
  }
  const { raterCount } = await tx.project.update({ where: { id: projectId }, data: { raterCount: { increment: 1 } } })
  return (await tx.rater.create({ data: { projectId, identity: hashes[0], pseudonym: `R${raterCount}` } })).id
}

async function isMemberName(tx: Tx, projectId: string, name: string): Promise<boolean> {
  const members = await tx.user.findMany({ where: { memberships: { some: { projectId } } } })
  return members.some((member) => [member.name, member.email].map(nameIdentity).includes(nameIdentity(name)))
}

const audit = (tx: Tx, actor: Actor, study: Study, adjudicator: Adjudicator, action: string): Promise<void> =>
  recordAudit(tx, actor, {
    projectId: study.projectId,
    action,
    detail: `${pseudonymOf(adjudicator)} (${roleOf(adjudicator)}) in ${study.name}`,
  })

export const addAdjudicatorInput = studyInput.extend({
  expert: requiredText(200)
    .optional()
    .describe(
      'An expert’s name. A rater’s name or participant id is the same person. Without it, the link is your own.',
    ),
})

export const addAdjudicatorReply = z.object({ id: z.string(), link: z.string() })

/** Gives a person their link to the queue. They keep one that they have, and get a new one if theirs was withdrawn. */
export async function addAdjudicator(
  actor: Actor,
  input: z.input<typeof addAdjudicatorInput>,
): Promise<z.output<typeof addAdjudicatorReply>> {
  const { expert, ...key } = parseInput(addAdjudicatorInput, input)
  const study = await openStudy(actor, key, 'researcher')
  if (study.status === 'draft') throw new ParaPanelError('conflict', 'A draft has no ratings to adjudicate.')
  const { projectId, studyId } = key
  const identities = expert
    ? [nameIdentity(expert), `participant:${expert}`]
    : [actor.email, actor.name].map(nameIdentity)
  const userId = expert ? null : actor.id
  return transaction(async (tx) => {
    // One newcomer at a time in a project, as for raters, so that a double click makes one.
    await tx.$executeRaw`SELECT FROM "Project" WHERE id = ${projectId} FOR NO KEY UPDATE`
    const all = await tx.adjudicator.findMany({ where: { studyId, name: { not: null } } })
    const own = all.find((each) => userId !== null && each.userId === userId)
    const raterId = own?.raterId ?? (await raterOf(tx, projectId, identities))
    const known = own ?? all.find((each) => each.raterId === raterId && each.userId === userId)
    const link = known && linkOf(known)
    if (link) return { id: known.id, link }

    const number = 1 + (await tx.adjudicator.count({ where: { studyId } }))
    if (!known && number > MOST_ADJUDICATORS)
      throw new ParaPanelError('conflict', `A study can have ${MOST_ADJUDICATORS} adjudicators at most.`)
    const isMember = !expert || (await isMemberName(tx, projectId, expert))
    const adjudicator = known
      ? await tx.adjudicator.update({ where: { id: known.id }, data: newLink() })
      : await tx.adjudicator.create({
          data: { studyId, number, raterId, userId, isMember, name: expert ?? actor.name, ...newLink() },
        })
    await audit(tx, actor, study, adjudicator, known ? 'adjudicator.renewed' : 'adjudicator.added')
    return { id: adjudicator.id, link: linkOf(adjudicator)! }
  })
}

export const adjudicatorInput = studyInput.extend({ adjudicatorId: idField })

async function changeAdjudicator(
  actor: Actor,
  input: z.input<typeof adjudicatorInput>,
  action: string,
  work: (tx: Tx, adjudicator: Adjudicator) => Promise<unknown>,
): Promise<void> {
  const { adjudicatorId, ...key } = parseInput(adjudicatorInput, input)
  const study = await openStudy(actor, key, 'researcher')
  await transaction(async (tx) => {
    const adjudicator = await tx.adjudicator.findFirst({ where: { id: adjudicatorId, studyId: study.id } })
    if (!adjudicator) throw new ParaPanelError('not-found', 'This study has no such adjudicator.')
    await work(tx, adjudicator)
    await audit(tx, actor, study, adjudicator, action)
  })
}

/** The link stops working at once. The decisions that were made with it stand. */
export const withdrawAdjudicator = (actor: Actor, input: z.input<typeof adjudicatorInput>): Promise<void> =>
  changeAdjudicator(actor, input, 'adjudicator.withdrawn', (tx, { id }) =>
    tx.adjudicator.update({ where: { id }, data: { linkHash: null } }),
  )

/** Removes an adjudicator's name and links in every study of the project. Their decisions stand, under the pseudonym. */
export const eraseAdjudicator = (actor: Actor, input: z.input<typeof adjudicatorInput>): Promise<void> =>
  changeAdjudicator(actor, input, 'adjudicator.erased', async (tx, adjudicator) => {
    const { raterId, name } = adjudicator
    // Someone who also rates must still be recognised, until their details as a rater are erased too.
    await tx.rater.updateMany({ where: { id: raterId, participations: { none: {} } }, data: { identity: null } })
    await tx.adjudicator.updateMany({ where: { raterId }, data: { name: null, linkHash: null } })
    await unnameDecisions(tx, input.projectId, unnamer({ [pseudonymOf(adjudicator)]: name ?? '' }))
  })
