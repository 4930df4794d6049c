import { inShortTransactions } from '../operations/steps'
import { chancesOf, type Strata } from './strata'

/**
 * The chances, by stratum, of a stratified study that has been extended. A source counts as drawn only once it has an
 * answer. An extension draws mostly from the large strata, and would else lower their weight before any rating is in.
 */
export async function chancesAfterExtension(
  { id, openRound }: { id: string; openRound: number },
  strata: Strata | undefined,
): Promise<number[] | undefined> {
  if (!strata) return undefined
  const [waiting, answered] = [new Map<string, number>(), new Set<string>()]
  let after = -1
  await inShortTransactions(async (tx, size) => {
    const page = await tx.$queryRaw<{ position: number; item: string; stratum: number; answered: boolean }[]>`
      SELECT position, item, stratum, EXISTS (SELECT FROM "Seat" WHERE "screenId" = sc.id AND filled OFFSET 0) AS answered
      FROM (SELECT * FROM "Screen" WHERE "studyId" = ${id} AND purpose = 'real' AND position > ${after} AND round <= ${openRound}
        ORDER BY position LIMIT ${size}) sc, LATERAL (SELECT item, stratum FROM "Unit" WHERE id = sc."unitIds"[1] LIMIT 1) u
      ORDER BY position`
    for (const screen of page) {
      if (screen.answered) answered.add(screen.item)
      else waiting.set(screen.item, screen.stratum)
      after = screen.position
    }
    return page.length === size
  })
  const drawn = strata.map((stratum) => stratum.drawn)
  for (const [item, stratum] of waiting) if (!answered.has(item)) drawn[stratum]--
  // An excluded rater's answer fills no seat, yet can be analysed, and so needs a chance above zero.
  return chancesOf(strata.map(({ size }, at) => ({ size, drawn: Math.max(1, drawn[at]) })))
}
