import { constants, setPriority } from 'node:os'
import type { Evaluation } from './evaluation'

const MANY_RATINGS = 100_000

/** Work on many ratings runs for minutes, so this process then takes only the time that the web server leaves. */
export function giveWayIfLarge({ ratings }: Evaluation): void {
  if (ratings.score.length >= MANY_RATINGS) setPriority(constants.priority.PRIORITY_LOW)
}
