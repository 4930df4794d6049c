import type { z } from 'zod'
import { parseInput } from '@/core/parse-input'
import { toCsv } from '../formats/write-csv'
import type { Actor } from '../projects/actor'
import { KNOWS_RATERS } from '../projects/identities'
import { openStudy, studyInput } from '../studies/open-study'
import { listRaters, type RaterRow } from './list-raters'

const columns = {
  rater: (row) => row.pseudonym,
  name: (row) => row.label,
  link: (row) => row.link,
  state: (row) => row.state,
  screens: (row) => row.screensDone,
  skipped: (row) => row.skipped,
  median_seconds: (row) => row.medianSeconds,
  checks: (row) => row.checks,
  failed_checks: (row) => row.failedChecks,
  same_answer: (row) => row.sameAnswer,
  self_distance: (row) => row.selfDistance,
  agreement: (row) => row.agreement,
  exclusion_reason: (row) => row.exclusion?.reason,
} satisfies Record<string, (row: RaterRow) => unknown>

/** They follow the questionnaire, so that the columns of release 1 keep their places. */
const laterColumns = {
  outcome: (row) => row.outcome,
  ending: (row) => row.ending,
  arrived_at: (row) => row.arrivedAt?.toISOString(),
  ended_at: (row) => row.endedAt?.toISOString(),
  attention_checks: (row) => row.attentionChecks,
  failed_attention_checks: (row) => row.failedAttentionChecks,
} satisfies Record<string, (row: RaterRow) => unknown>

/** The rater table with names, links and questionnaire answers: for a mail merge, or for paying a crowd. */
export async function exportRaters(actor: Actor, input: z.input<typeof studyInput>): Promise<string> {
  const key = parseInput(studyInput, input)
  const { questionnaire } = (await openStudy(actor, key, KNOWS_RATERS)).design
  const rows: RaterRow[] = []
  for (let total = 1, offset = 0; offset < total; offset += 1000) {
    const page = await listRaters(actor, { ...key, offset, limit: 1000 })
    rows.push(...page.items)
    total = page.total
  }
  return toCsv(
    [...Object.keys(columns), ...questionnaire.map(({ question }) => question), ...Object.keys(laterColumns)],
    rows.map((row) => [
      ...Object.values(columns).map((cell) => cell(row)),
      ...questionnaire.map((_, index) => row.questionnaire?.[index]),
      ...Object.values(laterColumns).map((cell) => cell(row)),
    ]),
  )
}
