import { setTimeout } from 'node:timers/promises'
import { db } from './client'

/** Whether the database answers within five seconds. */
export const isReachable = (): Promise<boolean> =>
  Promise.race([db().$queryRaw`SELECT 1`.then(() => true), setTimeout(5000, false, { ref: false })]).catch(() => false)
