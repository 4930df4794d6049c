import { db, transaction } from '../../db/client'
import { log } from '../../log'
import type { Actor } from '../../projects/actor'
import { recordAudit } from '../../projects/record-audit'
import { openRound } from '../../studies/open-round'
import { studyOf } from '../../studies/open-study'
import { hasMoreRounds, readPlan, type RoundsState } from '../../studies/study-plan'
import { ask } from '../process/ask'

const EVERY_MS = 3000

/** Who the audit log names for what a study does by its own design. */
const BY_DESIGN = 'The study’s rounds'

async function loadRounds(id: string) {
  const study = studyOf(await db().study.findUniqueOrThrow({ where: { id } }))
  const plan = readPlan(study.plan)!
  return { study, plan, rounds: plan.rounds! }
}

/** Stores a decision, unless another process has just made one. */
function decide(
  { study, plan }: Awaited<ReturnType<typeof loadRounds>>,
  rounds: RoundsState,
  by: Actor | string,
  what: string,
): Promise<void> {
  return transaction(async (tx) => {
    const where = { id: study.id, plan: { equals: study.plan! } }
    const { count } = await tx.study.updateMany({ where, data: { plan: { ...plan, rounds } } })
    if (count > 0)
      await recordAudit(tx, by, { projectId: study.projectId, action: 'study.round', detail: `${study.name}: ${what}` })
  })
}

/**
 * Ends a round with a look at the comparisons, and opens the next unless they are all settled. A member who asks for
 * this gets the next round in either case. The decision is stored before any seat, so a crash repeats no look.
 */
export async function advanceRound(studyId: string, round: number, by?: Actor): Promise<void> {
  const before = await loadRounds(studyId)
  const { design } = before.study
  // Another process may have opened the next round since the caller looked, and that one has no ratings yet.
  if (before.study.openRound !== round) return
  if (before.rounds.finished < round) {
    const { allSettled, droppable } = await ask(studyId, 'lookAtRound', studyId, round)
    const stopped = allSettled && !by && round < before.rounds.seats.length
    const isNew = (system: string) => !before.rounds.dropped.some((earlier) => earlier.system === system)
    const leaving =
      design.rounds?.dropSettled && !allSettled && round < before.rounds.seats.length ? droppable.filter(isNew) : []
    const dropped = [...before.rounds.dropped, ...leaving.map((system) => ({ system, after: round }))]
    const what = `round ${round} ended${allSettled ? ', and all comparisons are settled' : ''}`
    await decide(before, { ...before.rounds, finished: round, stopped, dropped }, by ?? BY_DESIGN, what)
  } else if (by && before.rounds.stopped) {
    await decide(before, { ...before.rounds, stopped: false }, by, `went on after round ${round}`)
  }
  const { study, rounds } = await loadRounds(studyId)
  if (rounds.finished === study.openRound && hasMoreRounds(study))
    await openRound(
      studyId,
      study.openRound + 1,
      rounds.dropped.map(({ system }) => system),
    )
}

/** Advances each running study whose open round has all its ratings, or whose next round is half opened. */
export async function advanceDueRounds(): Promise<void> {
  const due = await db().$queryRaw<{ id: string; openRound: number }[]>`
    SELECT id, "openRound" FROM "Study" s, LATERAL (SELECT plan -> 'rounds' AS rounds) r
    WHERE status = 'running' AND rounds IS NOT NULL AND CASE
      WHEN (rounds ->> 'finished')::int < "openRound"
        THEN NOT EXISTS (SELECT FROM "Seat" WHERE "studyId" = s.id AND NOT filled OFFSET 0)
      ELSE NOT (rounds ->> 'stopped')::boolean AND "openRound" < jsonb_array_length(rounds -> 'seats') END`
  for (const { id, openRound: round } of due)
    await advanceRound(id, round).catch((err: unknown) => log.warn({ err }, 'Ending a round will be tried again'))
}

/** Watches for rounds that are over, until the result is called. */
export function keepRoundsGoing(): () => void {
  const look = () => advanceDueRounds().catch((err: unknown) => log.debug({ err }, 'Rounds will be looked at again'))
  const timer: NodeJS.Timeout = setTimeout(() => void look().then(() => timer.refresh()), EVERY_MS)
  return () => clearTimeout(timer)
}
