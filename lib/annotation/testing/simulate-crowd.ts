import { seededRandom } from '@/core/random'
import { beginRating } from '../begin-rating'
import { OUTCOME_OF, type Outcome } from '../ending'
import { getProgress } from '../get-progress'
import { listRaters } from '../list-raters'
import { claimScreen, stopWaiting } from '../next-step'
import { joinStudy, setOpenLink } from '../open-link'
import type { Step } from '../step'
import { submitScreen } from '../submit-screen'
import type { TestStudy } from './set-up-study'

export interface CrowdPlan {
  seed: number
  /** One person every five minutes, or four times as many as the progress page asks for, within a minute. */
  arrival: 'slow' | 'rush'
  /** Moves the clock that the code under test reads. */
  setClock: (time: number) => void
}

export interface Participant {
  id: string
  /** Answers that they gave, practice included. */
  answers: number
  dropsOut: boolean
  /** What they saw last. */
  step: Step
  /** What the table of raters says of them in the end. */
  outcome?: Outcome
}

const [SECOND, MINUTE] = [1000, 60_000]
const DROPOUT_SHARE = 0.2
/** People who are told to wait press "Finish now" after this many looks, half a minute apart. */
const LOOKS = 4
const MOST_WAVES = 50

/** What someone's last page amounts to. Whoever walked away from a screen has left. */
export const outcomeSeen = ({ step }: Participant): Outcome =>
  'ending' in step && step.ending ? OUTCOME_OF[step.ending] : 'left'

/**
 * Sends simulated people through a study's open link until it is complete, on a simulated clock. They take 20 to 60
 * seconds for a screen, and a fifth of them walk away somewhere in their first `quota` screens.
 */
export async function simulateCrowd(study: TestStudy, quota: number, plan: CrowdPlan): Promise<Participant[]> {
  const { actor, key } = study
  const random = seededRandom('crowd', plan.seed)
  const link = (await setOpenLink(actor, { ...key, enabled: true })).link!.split('/').at(-1)!
  const people: Participant[] = []

  /** Yields the time until their next request. */
  async function* takePart(): AsyncGenerator<number, void> {
    const id = `worker-${people.length}`
    const leavesAfter = random() < DROPOUT_SHARE ? Math.floor(random() * quota) : Infinity
    const { token } = await joinStudy(link, { participant: id })
    const person: Participant = { id, answers: 0, dropsOut: false, step: await claimScreen(token) }
    people.push(person)
    for (let looks = 0; ;) {
      const { step } = person
      if (step.state === 'welcome') {
        yield 2 * MINUTE
        person.step = await beginRating(token, { consent: true })
      } else if (step.state === 'screen') {
        person.dropsOut = step.done >= leavesAfter
        if (person.dropsOut) return
        yield (20 + 40 * random()) * SECOND
        const { id: screenId, outputs, criteria } = step.screen
        const answers = outputs.map(() => Object.fromEntries(criteria.map((name) => [name, 3])))
        person.step = (await submitScreen(token, { screenId, key: screenId, answers })).next
        person.answers++
      } else if (step.state === 'waiting') {
        yield 30 * SECOND
        person.step = await (++looks < LOOKS ? claimScreen(token) : stopWaiting(token))
      } else return
    }
  }

  let now = Date.now()
  const due: { at: number; life: AsyncGenerator<number, void> }[] = []
  async function runUntil(time: number): Promise<void> {
    while (due.sort((a, b) => a.at - b.at)[0]?.at <= time) {
      const { at, life } = due.shift()!
      plan.setClock((now = at))
      const wait = await life.next()
      if (!wait.done) due.push({ at: now + Math.round(wait.value), life })
    }
    plan.setClock((now = time))
  }

  for (let wave = 0; ; wave++) {
    const { toRecruit, parts } = await getProgress(actor, key)
    if (parts.every(({ filled, seats }) => filled === seats)) break
    if (plan.arrival === 'rush' && wave > MOST_WAVES) throw new Error('The study does not finish.')
    if (people.length > 100 * MOST_WAVES) throw new Error('The study turns everyone away, and does not finish.')
    const coming = plan.arrival === 'slow' ? 1 : 4 * toRecruit
    for (let person = 0; person < coming; person++)
      due.push({ at: now + Math.round(random() * MINUTE), life: takePart() })
    await runUntil(now + (plan.arrival === 'slow' ? 5 : 60) * MINUTE)
  }
  await runUntil(now + 60 * MINUTE)

  for (let offset = 0; offset < people.length; offset += 1000) {
    for (const { label, outcome } of (await listRaters(actor, { ...key, offset, limit: 1000 })).items)
      people.find(({ id }) => id === label)!.outcome = outcome
  }
  return people
}
