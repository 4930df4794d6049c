import type { Tx } from '../db/client'
import { barredRaters } from '../studies/earlier-raters'
import type { Visit } from './visit'

/** Whether the studies that this one follows leave the rater free to begin. */
export const mayTakePart = async (tx: Tx, visit: Pick<Visit, 'projectId' | 'design' | 'raterId'>): Promise<boolean> =>
  (await barredRaters(tx, visit, [visit.raterId])).size === 0
