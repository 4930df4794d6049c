import { setTimeout } from 'node:timers/promises'
import { quantile } from 'simple-statistics'
import { seededRandom } from '@/core/random'
import type { Step } from './platform'

export interface Pace {
  seconds: number
  /** Answers given this early are not timed. */
  warmUpSeconds?: number
  /** The least and the most seconds that a rater takes over a screen. */
  thinking?: [number, number]
}

export interface Timing {
  /** Every answer that was acknowledged, timed or not. */
  answers: number
  errors: number
  firstError?: string
  perSecond: number
  medianMs: number
  p95Ms: number
  slowestMs: number
}

/** Lets all raters work at once until the time is up or the screens run out. */
export async function drive(raters: Step[], { seconds, warmUpSeconds = 0, thinking }: Pace): Promise<Timing> {
  const from = performance.now() + warmUpSeconds * 1000
  let until = from + seconds * 1000
  const times: number[] = []
  const errors: string[] = []
  let answers = 0

  async function work(step: Step, index: number): Promise<void> {
    const random = seededRandom('pace', index)
    const [least, most] = thinking ?? [0, 0]
    // The first wait starts at zero, so that the raters do not come in waves.
    for (let wait = random() * most; ; wait = least + random() * (most - least)) {
      if (wait > 0) await setTimeout(wait * 1000)
      const began = performance.now()
      if (began > until) return
      try {
        const more = await step()
        answers++
        const ended = performance.now()
        if (ended > from && ended <= until) times.push(ended - began)
        if (!more) until = Math.min(until, ended)
      } catch (error) {
        errors.push(String(error))
      }
    }
  }

  await Promise.all(raters.map(work))
  if (times.length === 0) throw new Error(`No answer was timed. ${errors[0] ?? 'Give the run more screens or time.'}`)
  const [medianMs, p95Ms, slowestMs] = quantile(times, [0.5, 0.95, 1])
  const perSecond = (1000 * times.length) / (until - from)
  return { answers, errors: errors.length, firstError: errors[0], perSecond, medianMs, p95Ms, slowestMs }
}
