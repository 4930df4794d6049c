import { randomUUID } from 'node:crypto'
import { ParaPanelError } from '@/core/error'
import { Prisma, type Tx } from '../db/client'
import type { Participation } from '../db/generated/client'
import { hashToken } from '../projects/tokens'
import { newLink } from './rater-link'

export interface Person {
  /** The same identity is the same rater in every study of the project. */
  identity: string
  label: string
  isMember?: boolean
  simulated?: boolean
}

/** A name stands for one person, whatever its case and spacing. */
export const nameIdentity = (name: string): string => `name:${name.normalize('NFC').toLowerCase().replace(/\s+/g, ' ')}`

/** Makes people raters of the study, unless they are already, and gives each one's participation. */
export async function enrol(
  tx: Tx,
  { id: studyId, projectId }: { id: string; projectId: string },
  people: Person[],
  viaOpenLink = false,
): Promise<Pick<Participation, 'id' | 'linkNonce' | 'linkHash'>[]> {
  const identities = people.map(({ identity }) => hashToken(`${projectId} ${identity}`))
  // The first mention of a person counts.
  const distinct = new Map<string, Person>()
  for (const [at, identity] of identities.entries()) if (!distinct.has(identity)) distinct.set(identity, people[at])
  const rows = [...distinct].map(([identity, person], place) => ({
    ...{ isMember: false, simulated: false, ...person, identity, place },
    ...{ raterId: randomUUID(), participationId: randomUUID(), ...newLink() },
  }))
  const wanted = Prisma.sql`json_to_recordset(${JSON.stringify(rows)}::json) AS wanted(
    identity text, label text, "isMember" boolean, simulated boolean, place int,
    "raterId" text, "participationId" text, "linkNonce" text, "linkHash" text)`
  const rater = Prisma.sql`SELECT * FROM "Rater" WHERE "projectId" = ${projectId} AND identity = wanted.identity LIMIT 1`

  // One enrolment at a time in a project, so that a double click makes one rater.
  const [{ raterCount }] = await tx.$queryRaw<{ raterCount: number }[]>`
    SELECT "raterCount" FROM "Project" WHERE id = ${projectId} FOR NO KEY UPDATE`
  await tx.$executeRaw`
    WITH added AS (
      INSERT INTO "Rater" (id, "projectId", pseudonym, label, identity, "isMember", simulated)
      SELECT "raterId", ${projectId}, 'R' || ${raterCount}::int + row_number() OVER (ORDER BY place), label, identity, "isMember", simulated
      FROM ${wanted} WHERE (SELECT id FROM (${rater}) known) IS NULL
      RETURNING id
    ), named AS (
      UPDATE "Rater" r SET label = wanted.label FROM ${wanted}, LATERAL (${rater}) known
      WHERE known.label IS NULL AND r.id = known.id
    )
    UPDATE "Project" SET "raterCount" = "raterCount" + (SELECT count(*) FROM added) WHERE id = ${projectId}`
  type Enrolled = Participation & { identity: string; withdrawn: boolean }
  const enrolled = await tx.$queryRaw<Enrolled[]>`
    WITH person AS (
      SELECT wanted.*, r.id AS rater, p.id AS known, p."linkNonce" AS nonce, p."linkHash" AS hash
      FROM ${wanted}, LATERAL (${rater}) r
      LEFT JOIN LATERAL (SELECT * FROM "Participation" WHERE "studyId" = ${studyId} AND "raterId" = r.id LIMIT 1) p ON true
    ), added AS (
      INSERT INTO "Participation" (id, "studyId", "raterId", "linkNonce", "linkHash", "viaOpenLink", "createdAt")
      SELECT "participationId", ${studyId}, rater, "linkNonce", "linkHash", ${viaOpenLink}, ${new Date()}
      FROM person WHERE known IS NULL
    )
    SELECT identity, coalesce(known, "participationId") AS id, coalesce(nonce, "linkNonce") AS "linkNonce",
      CASE WHEN known IS NULL THEN "linkHash" ELSE hash END AS "linkHash",
      EXISTS (SELECT FROM "Study" WHERE id = ${studyId} AND rater = ANY(withdrawn)) AS withdrawn
    FROM person`
  // Otherwise withdrawing would be a way around an exclusion or a failed practice.
  if (viaOpenLink && enrolled.some(({ withdrawn }) => withdrawn))
    throw new ParaPanelError('forbidden', 'You have withdrawn from this study.')
  const byIdentity = new Map(enrolled.map((row) => [row.identity, row]))
  return identities.map((identity) => byIdentity.get(identity)!)
}
