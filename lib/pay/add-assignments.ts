import { z } from 'zod'
import { parseInput } from '@/core/parse-input'
import { uploadFields } from '../corpora/upload-fields'
import { db, transaction } from '../db/client'
import { errorAt, errorIn, quoted } from '../formats/place'
import { openTable } from '../formats/read-table'
import { withSpooled, type Upload } from '../formats/spool'
import type { Actor } from '../projects/actor'
import { recordAudit } from '../projects/record-audit'
import { openStudy, studyInput } from '../studies/open-study'
import { SERVICE_ID } from './payment-lists'

export const addAssignmentsInput = studyInput.extend({ file: uploadFields.file })

export const addAssignmentsReply = z.object({
  matched: z.int().describe('Raters who now have the file’s assignment.'),
  unknown: z.array(z.string()).describe('Workers in the file who never came to this study.'),
  several: z.array(z.string()).describe('Workers with more than one assignment. The first one is used.'),
})
type Reply = z.output<typeof addAssignmentsReply>

const MOST_ROWS = 20_000
const ROWS_PER_STATEMENT = 1000

/** Each worker's assignments, in the file's order. MTurk's ids are in capitals, however a worker typed theirs. */
async function readAssignments(upload: Upload): Promise<Map<string, Set<string>>> {
  const table = await openTable(upload, { WorkerId: {}, AssignmentId: {} })
  if (!table.mapping.WorkerId || !table.mapping.AssignmentId) {
    await table.close()
    throw errorIn(upload.name, 'it needs the columns WorkerId and AssignmentId, which MTurk’s batch results have.')
  }
  const assignments = new Map<string, Set<string>>()
  let rows = 0
  for await (const row of table.rows) {
    if (++rows > MOST_ROWS) throw errorIn(upload.name, `it may have ${MOST_ROWS.toLocaleString('en')} rows at most.`)
    const { WorkerId: worker = '', AssignmentId: assignment = '' } = row.values
    const odd = [worker, assignment].find((id) => !SERVICE_ID.test(id))
    if (odd !== undefined) throw errorAt(row, `${quoted(odd)} is not an id of MTurk’s.`)
    assignments.set(worker.toUpperCase(), (assignments.get(worker.toUpperCase()) ?? new Set()).add(assignment))
  }
  return assignments
}

/** Takes raters' assignments from MTurk's batch results, for a study whose link did not bring them along. */
export async function addAssignments(
  actor: Actor,
  input: z.input<typeof addAssignmentsInput>,
  stream: Upload['stream'],
): Promise<Reply> {
  const { file, ...key } = parseInput(addAssignmentsInput, input)
  const { id: studyId, projectId, name } = await openStudy(actor, key, 'researcher')
  const assignments = await withSpooled({ name: file, stream }, (open) => readAssignments(open()))
  const select = { id: true, rater: { select: { label: true } } }
  // Of two spellings of one worker's id, the one that did more work gets the assignment.
  const raters = await db().participation.findMany({ where: { studyId }, select, orderBy: { screensDone: 'asc' } })
  const idOf = new Map(raters.map(({ id, rater }) => [rater.label?.toUpperCase(), id]))
  const workers = [...assignments.keys()]
  const found = [...assignments].flatMap(([worker, [assignment]]) =>
    idOf.has(worker) ? { id: idOf.get(worker), assignment } : [],
  )
  for (let at = 0; at < found.length; at += ROWS_PER_STATEMENT) {
    await db().$executeRaw`
      UPDATE "Participation" p SET "mturkAssignment" = found.assignment
      FROM json_to_recordset(${JSON.stringify(found.slice(at, at + ROWS_PER_STATEMENT))}::json) AS found(id text, assignment text)
      WHERE p.id = found.id`
  }
  await transaction((tx) =>
    recordAudit(tx, actor, { projectId, action: 'assignments.added', detail: `${found.length} in ${name}` }),
  )
  return {
    matched: found.length,
    unknown: workers.filter((worker) => !idOf.has(worker)),
    several: workers.filter((worker) => assignments.get(worker)!.size > 1),
  }
}
