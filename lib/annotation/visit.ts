import { LRUCache } from 'lru-cache'
import type { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { parseInput } from '@/core/parse-input'
import { db, transaction, type Tx } from '../db/client'
import { hashToken } from '../projects/tokens'
import { singleton } from '../singleton'
import { readDesign, type Design } from '../studies/design'
import type { Study } from '../studies/open-study'
import type { Ending } from './ending'

/** A rater's place in a study, as it stands during one request. */
export interface Visit extends Pick<Study, 'projectId' | 'status' | 'design' | 'textLang' | 'places' | 'openRound'> {
  linkClosed: boolean
  /** Release 1 launched the study. */
  firstRelease: boolean
  participationId: string
  studyId: string
  raterId: string
  pseudonym: string
  viaOpenLink: boolean
  started: boolean
  /** None until they have had a place. */
  seenAt: Date | null
  ending: Ending | null
  excluded: boolean
  qualified: boolean | null
  screensServed: number
  retries: number
  screensDone: number
  now: Date
}

export type Participant = Pick<Visit, 'participationId' | 'raterId' | 'studyId'>

/** Someone from a crowd who is paid for a quota, and so is neither kept waiting nor sent home early if it can be helped. */
export const isPaid = ({ viaOpenLink, design }: Visit): boolean => viaOpenLink && design.quota !== null

const invalidLink = (): ParaPanelError =>
  new ParaPanelError('unauthenticated', 'This link is not valid, or is no longer.')

/** Checks a rater's input before any transaction opens. If the link is wrong too, that is what they are told. */
export async function parseRaterInput<Schema extends z.ZodType>(
  token: string,
  schema: Schema,
  input: unknown,
): Promise<z.output<Schema>> {
  try {
    return parseInput(schema, input)
  } catch (error) {
    throw (await db().participation.count({ where: { linkHash: hashToken(token) } })) > 0 ? error : invalidLink()
  }
}

const designs = singleton('designs of visits', () => new LRUCache<string, Design>({ max: 50 }))

/** Every request of a rater needs the design, which is slow to read. `written` changes with any change to the study. */
async function designOf(tx: Tx, studyId: string, written: string): Promise<Design> {
  const key = `${studyId} ${written}`
  const known = designs.get(key)
  if (known) return known
  const design = readDesign(
    (await tx.study.findUniqueOrThrow({ where: { id: studyId }, select: { design: true } })).design,
  )
  designs.set(key, design)
  return design
}

/**
 * Locks the rater's row until the transaction ends, so two requests of one person never overlap, even in different
 * studies: what they have seen is always settled.
 */
export async function openVisit(tx: Tx, token: string): Promise<Visit> {
  const [row] = await tx.$queryRaw<(Omit<Visit, 'design' | 'now'> & { written: string })[]>`
    SELECT p.id AS "participationId", p."studyId", p."raterId", r.pseudonym, p."viaOpenLink", p.qualified,
      p."startedAt" IS NOT NULL AS started, p."seenAt", p.ending, p."excludedAt" IS NOT NULL AS excluded,
      p."screensServed", p.retries, p."screensDone", s."projectId", s.status::text, s.xmin::text AS written, s."textLang",
      s.places, s."openRound", s."openLinkClosed" AS "linkClosed", s.plan IS NULL AS "firstRelease"
    FROM "Participation" p JOIN "Rater" r ON r.id = p."raterId" JOIN "Study" s ON s.id = p."studyId"
    WHERE p."linkHash" = ${hashToken(token)}
    FOR NO KEY UPDATE OF p, r`
  if (!row) throw invalidLink()
  const { written, ...visit } = row
  return { ...visit, design: await designOf(tx, visit.studyId, written), now: new Date() }
}

/** Runs a rater's request in one transaction. */
export const withVisit = <Result>(token: string, work: (tx: Tx, visit: Visit) => Promise<Result>): Promise<Result> =>
  transaction(async (tx) => work(tx, await openVisit(tx, token)))
