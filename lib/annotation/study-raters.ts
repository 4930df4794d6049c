import { z } from 'zod'
import { db, type Tx } from '../db/client'

export const studyRaterSchema = z.object({
  id: z.string().describe("The participation's id."),
  pseudonym: z.string(),
  label: z.string().nullable().describe('A personal detail: keep it out of reports.'),
  isMember: z.boolean().describe('Members can see sources and system names, so their ratings may not be blind.'),
  simulated: z.boolean(),
  exclusion: z.object({ reason: z.string(), by: z.string(), at: z.date() }).nullable(),
})
export type StudyRater = z.output<typeof studyRaterSchema>

/** A study's raters in the order of their pseudonyms. The caller checks permission. */
export async function studyRaters(study: { id: string; projectId: string }, client: Tx = db()): Promise<StudyRater[]> {
  const members = await client.user.findMany({ where: { memberships: { some: { projectId: study.projectId } } } })
  const known = new Set(members.flatMap(({ name, email }) => [name.toLowerCase(), email]))
  const rows = await client.participation.findMany({ where: { studyId: study.id }, include: { rater: true } })
  return rows
    .map(({ id, rater: { pseudonym, label, isMember, simulated }, excludedAt, excludedBy, exclusionReason }) => ({
      id,
      pseudonym,
      label,
      isMember: isMember || known.has(label?.toLowerCase() ?? ''),
      simulated,
      exclusion: excludedAt && { reason: exclusionReason ?? '', by: excludedBy ?? '', at: excludedAt },
    }))
    .sort((a, b) => a.pseudonym.localeCompare(b.pseudonym, 'en', { numeric: true }))
}
