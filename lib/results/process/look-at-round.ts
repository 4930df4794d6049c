import { settleRounds } from '../../analysis/assisted/settle-rounds'
import { loadStudy } from '../../ratings/study/load-study'

/** What is settled if `round` is taken as finished. This runs in the analysis process. */
export async function lookAtRound(
  studyId: string,
  round: number,
): Promise<{ allSettled: boolean; droppable: string[] }> {
  const evaluation = await loadStudy(studyId)
  evaluation.about.study!.rounds!.finished = round
  const { allSettled, droppable } = settleRounds(evaluation)!
  return { allSettled, droppable }
}
