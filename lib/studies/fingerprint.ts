import { createHash } from 'node:crypto'
import { forEachBreathing } from '@/core/breathe'
import type { Design } from './design'
import type { PlannedUnit } from './planned-units'
import { extrasOf } from './show-screen'

/** The digest of `start` and of all that raters see of these units. */
export async function fingerprintOf(start: string, design: Design, units: PlannedUnit[]): Promise<string> {
  const hash = createHash('sha256').update(start)
  await forEachBreathing(units, (unit) => {
    const extras = [...extrasOf(design, false, unit), ...extrasOf(design, true, unit)]
    hash.update(JSON.stringify([unit.item, unit.source, unit.output, unit.systems, ...extras]))
  })
  return hash.digest('hex')
}
