import { z } from 'zod'

export const strataSchema = z.array(z.object({ size: z.int(), drawn: z.int() }))

/** The groups of a stratified sample, each with its eligible sources and how many of them have been drawn. */
export type Strata = z.output<typeof strataSchema>

/** Each stratum's share that was drawn, which is the chance of each of its sources. Undefined if all are the same. */
export function chancesOf(strata: Strata = []): number[] | undefined {
  const chances = strata.map(({ size, drawn }) => drawn / size)
  return new Set(chances).size > 1 ? chances : undefined
}

/** Counts the strata of sources whose first `drawn` are the sample, and gives each source the number of its own. */
export function countStrata(
  sources: { stratum?: string }[],
  drawn: number,
): { strata?: Strata; numbers: (number | undefined)[] } {
  const strata: Strata = []
  const known = new Map<string, number>()
  const numbers = sources.map(({ stratum }, at) => {
    if (stratum === undefined) return undefined
    if (!known.has(stratum)) known.set(stratum, strata.push({ size: 0, drawn: 0 }) - 1)
    const number = known.get(stratum)!
    strata[number].size++
    if (at < drawn) strata[number].drawn++
    return number
  })
  return { strata: strata.length > 0 ? strata : undefined, numbers }
}
