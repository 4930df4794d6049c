import { db } from '../db/client'
import { lastRound } from './extensions'
import type { LaidScreen } from './lay-out'
import type { Study } from './open-study'

const ROWS_PER_QUERY = 2000

/** What a launched study holds already, without its texts. */
export interface LaidOut {
  items: Set<string>
  systems: string[]
  screens: LaidScreen[]
  /** The keys of all texts on its real screens and its checks. */
  shownKeys: Set<string>
}

export async function laidOut(study: Study): Promise<LaidOut> {
  const own = { studyId: study.id, round: { lte: lastRound(study) } }
  const units = new Map<number, { item: string; systems: string[] }>()
  for (let after = 0, more = true; more;) {
    const page = await db().unit.findMany({
      where: { ...own, id: { gt: after }, systems: { isEmpty: false } },
      select: { id: true, item: true, systems: true },
      orderBy: { id: 'asc' },
      take: ROWS_PER_QUERY,
    })
    for (const unit of page) units.set((after = unit.id), unit)
    more = page.length === ROWS_PER_QUERY
  }

  const screens: LaidScreen[] = []
  const checks = await db().screen.findMany({ where: { ...own, purpose: 'check' }, select: { shownKeys: true } })
  const shownKeys = new Set(checks.flatMap((check) => check.shownKeys))
  for (let more = true; more;) {
    const page = await db().screen.findMany({
      where: { ...own, purpose: 'real', position: { gt: screens.at(-1)?.position ?? -1 } },
      select: { position: true, phase: true, form: true, sourceKey: true, shownKeys: true, unitIds: true },
      orderBy: { position: 'asc' },
      take: ROWS_PER_QUERY,
    })
    for (const { shownKeys: keys, unitIds, form, ...screen } of page) {
      for (const key of keys) shownKeys.add(key)
      screens.push({ ...screen, form: form as LaidScreen['form'], units: unitIds.map((id) => units.get(id)!) })
    }
    more = page.length === ROWS_PER_QUERY
  }

  const all = [...units.values()]
  const systems = [...new Set(all.flatMap((unit) => unit.systems))]
  return { items: new Set(all.map(({ item }) => item)), systems, screens, shownKeys }
}
