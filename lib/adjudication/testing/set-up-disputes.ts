import { randomUUID } from 'node:crypto'
import { submitScreen } from '../../annotation/submit-screen'
import type { TestRater, TestStudy } from '../../annotation/testing/set-up-study'
import type { Actor } from '../../projects/actor'
import type { Answers, ShownScreen } from '../../studies/screen'
import { addAdjudicator } from '../adjudicators'
import { decide } from '../decide'
import { openDispute, type Dispute } from '../open-dispute'
import { listQueue, nextDispute, type Queue } from '../queue'
import type { Ballot } from '../tally'

/** Has simulated raters rate all that they can get, one after the other. `answer` gets each one's place in `names`. */
export async function rateWith(
  study: TestStudy,
  names: string[],
  answer: (screen: ShownScreen, rater: number) => Answers,
): Promise<TestRater[]> {
  const raters = []
  for (const [at, name] of names.entries()) {
    const rater = await study.rater(name)
    for (let step = await rater.next(); step.state === 'screen';) {
      const submission = { screenId: step.screen.id, key: randomUUID(), answers: answer(step.screen, at) }
      step = (await submitScreen(rater.token, submission)).next
    }
    raters.push(rater)
  }
  return raters
}

export interface TestAdjudicator {
  id: string
  token: string
  queue(show?: 'open' | 'decided' | 'changed'): Promise<Queue>
  open(disputeId: string): Promise<Dispute>
  /** The next dispute; there must be one. */
  next(after?: Dispute): Promise<Dispute>
  /** Replaces the decision that the dispute showed. */
  decide(dispute: Dispute, answer: Ballot, reason?: string): Promise<{ revision: number }>
}

/** An expert by name, or a researcher. */
export async function adjudicatorOf(study: TestStudy, who: string | Actor): Promise<TestAdjudicator> {
  const { id, link } = await (typeof who === 'string'
    ? addAdjudicator(study.actor, { ...study.key, expert: who })
    : addAdjudicator(who, study.key))
  const token = link.split('/').at(-1)!
  return {
    id,
    token,
    queue: (show) => listQueue(token, { show }),
    open: (disputeId) => openDispute(token, { disputeId }),
    async next(after) {
      const { id: disputeId } = await nextDispute(token, { after: after?.screen.id })
      if (!disputeId) throw new Error('The queue is empty')
      return openDispute(token, { disputeId })
    },
    decide: ({ screen, decisions }, answer, reason = 'Simulated.') =>
      decide(token, { disputeId: screen.id, answer, reason, replaces: decisions.length }),
  }
}
