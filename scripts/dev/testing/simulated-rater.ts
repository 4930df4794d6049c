import { randomUUID } from 'node:crypto'
import { seededRandom } from '@/core/random'
import type { Step } from '@/lib/annotation/step'
import type { Receipt } from '@/lib/annotation/submit-screen'
import { callJson } from './call-json'

export interface Answer {
  screenId: string
  key: string
  scores: Record<string, number>
}

/** Answers the sentence protocol at random over HTTP. Like the rating page, it keeps an answer until that is acknowledged. */
export class SimulatedRater {
  readonly acknowledged: Answer[] = []
  private step?: Step
  private unsent?: Answer
  private readonly random

  constructor(
    private readonly url: string,
    private readonly token: string,
  ) {
    this.random = seededRandom('rater', token)
  }

  get isWaiting(): boolean {
    return this.unsent !== undefined
  }

  get hasScreen(): boolean {
    return this.step?.state === 'screen'
  }

  async begin(): Promise<this> {
    this.step = await this.call<Step>('begin', { consent: true })
    return this
  }

  /** Submits the screen, or the same answer again after a failure. Resolves to whether there is another screen. */
  async rate(): Promise<boolean> {
    if (this.step?.state !== 'screen') throw new Error(`The rater has no screen: ${this.step?.state}`)
    const score = () => 1 + Math.floor(this.random() * 5)
    this.unsent ??= {
      screenId: this.step.screen.id,
      key: randomUUID(),
      scores: { ld: score(), cs: score(), oq: score() },
    }
    const { screenId, key, scores } = this.unsent
    this.step = (await this.call<Receipt>(`screens/${screenId}`, { key, answers: [scores], activeMs: 3000 })).next
    this.acknowledged.push(this.unsent)
    this.unsent = undefined
    return this.step.state === 'screen'
  }

  private call<Reply>(path: string, body: object): Promise<Reply> {
    return callJson(`${this.url}/api/v1/rate/${path}`, { authorization: `Bearer ${this.token}` }, body)
  }
}

export const beginAll = (url: string, tokens: string[]): Promise<SimulatedRater[]> =>
  Promise.all(tokens.map((token) => new SimulatedRater(url, token).begin()))
