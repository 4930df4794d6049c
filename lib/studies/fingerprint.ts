import { createHash } from 'node:crypto'
import { forEachBreathing } from '@/core/breathe'
import type { Design } from './design'
import type { PlannedScreen } from './lay-out'
import type { DrawnSource } from './load-sample'
import { unshownUnits, type PlannedUnit } from './planned-units'
import { extrasOf } from './show-screen'

/** The units in the order of their first screens, and the digest of `start` and those units. */
export async function fingerprinted(
  start: string,
  design: Design,
  sources: DrawnSource[],
  screens: PlannedScreen[],
): Promise<{ units: PlannedUnit[]; fingerprint: string }> {
  const units = new Set<PlannedUnit>()
  const hash = createHash('sha256').update(start)
  const unshown = unshownUnits(design, { sources }).map((unit) => ({ units: [unit] }))
  await forEachBreathing([...screens, ...unshown], (screen) => {
    for (const unit of screen.units.filter((each) => !units.has(each))) {
      units.add(unit)
      const extras = [false, true].flatMap((showsSource) => extrasOf(design, showsSource, unit))
      hash.update(JSON.stringify([unit.item, unit.source, unit.output, unit.systems, ...extras]))
    }
  })
  return { units: [...units], fingerprint: hash.digest('hex') }
}
