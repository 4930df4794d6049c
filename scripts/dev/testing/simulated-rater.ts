import { randomUUID } from 'node:crypto'
import type { AskedCriterion } from '@/core/questions/question'
import { seededRandom } from '@/core/random'
import type { Step } from '@/lib/annotation/step'
import type { Receipt } from '@/lib/annotation/submit-screen'
import { readDesign } from '@/lib/studies/design'
import { protocolDesign } from '@/lib/studies/protocols/list'
import type { Answers } from '@/lib/studies/screen'
import { callJson } from './call-json'
import { randomAnswers } from './random-answers'

export interface Answer {
  screenId: string
  key: string
  answers: Answers
}

const sentenceCriteria = readDesign(protocolDesign('sentence', 'en')).criteria

/** Answers questions of any kind at random over HTTP. Like the rating page, it keeps an answer until that is acknowledged. */
export class SimulatedRater {
  readonly acknowledged: Answer[] = []
  private step?: Step
  private unsent?: Answer
  private readonly random

  constructor(
    private readonly url: string,
    private readonly token: string,
    private readonly criteria: AskedCriterion[] = sentenceCriteria,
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
    this.unsent ??= {
      screenId: this.step.screen.id,
      key: randomUUID(),
      answers: randomAnswers(this.criteria, this.step.screen, this.random),
    }
    const { screenId, key, answers } = this.unsent
    this.step = (await this.call<Receipt>(`screens/${screenId}`, { key, answers, activeMs: 3000 })).next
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
