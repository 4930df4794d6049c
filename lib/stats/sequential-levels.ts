import { normalCdf } from './normal'

const STEPS = 60

/**
 * The two-sided p-value below which each of several planned looks may call a difference real, so that all looks
 * together err with chance `alpha`. `shares` is how much of the data each look has, rising to 1.
 *
 * By the time a share t is in, alpha · t² has been spent (Lan and DeMets 1983; Kim and DeMets 1987). That lets a clear
 * difference stop early, and leaves most of alpha for the last look.
 */
export function sequentialLevels(shares: number[], alpha: number): number[] {
  // Where the running sum of the data may be, and with what chance, if no look has stopped it.
  let paths = [{ at: 0, chance: 1 }]
  let before = 0
  return shares.map((share) => {
    if (share <= before) return 0
    const spread = Math.sqrt(share - before)
    const allowed = alpha * (share ** 2 - before ** 2)
    const beyond = (bound: number) =>
      paths.reduce((sum, { at, chance }) => sum + 2 * chance * normalCdf((at - bound) / spread), 0)
    let [low, bound] = [0, 10]
    while (bound - low > 1e-6) {
      const middle = (low + bound) / 2
      if (beyond(middle) > allowed) low = middle
      else bound = middle
    }
    const step = (2 * bound) / STEPS
    const density = (to: number) =>
      paths.reduce((sum, { at, chance }) => sum + chance * Math.exp(-(((to - at) / spread) ** 2) / 2), 0) /
      (spread * Math.sqrt(2 * Math.PI))
    // Simpson's rule.
    paths = Array.from({ length: STEPS + 1 }, (_, point) => {
      const at = point * step - bound
      const weight = point === 0 || point === STEPS ? 1 : point % 2 === 1 ? 4 : 2
      return { at, chance: (density(at) * weight * step) / 3 }
    })
    before = share
    return 2 * normalCdf(-bound / Math.sqrt(share))
  })
}
