import { compareMeans } from '../../stats/compare-means'
import { holm } from '../../stats/holm'
import { ShareTally } from '../../stats/share-tally'
import { bySystem } from '../answered-units'
import { MOST_SYSTEMS_TESTED, SIGNIFICANCE } from '../compare-systems'
import type { ShareTest, SystemShares } from '../kind-reports'
import { shareOf, type LabelledText, type Labelling } from './labelled-texts'

const sourcesIn = (texts: LabelledText[]) => new Set(texts.map(({ source }) => source)).size

/** Each text counts the same, however many raters it had, as it does in a scale's mean. */
export function labelShares({ labels, texts }: Labelling, withIntervals: boolean): SystemShares[] {
  return [...bySystem(texts)].map(([system, own]) => {
    const shares = labels.map((name, label) => {
      const tally = new ShareTally()
      for (const text of own) tally.add(text.source, shareOf(text, label), text.weight)
      return [name, tally.estimate(withIntervals)]
    })
    return { system, n: own.length, sources: sourcesIn(own), shares: Object.fromEntries(shares) }
  })
}

/** Tests every two systems on every label that was chosen, with one correction for all of these tests. */
export function shareTests({ labels, texts }: Labelling, several: boolean): ShareTest[] {
  const systems = [...bySystem(texts)].map(([name, own]) => ({ name, own, sources: sourcesIn(own) }))
  const bestCovered = new Set(systems.toSorted((a, b) => b.sources - a.sources).slice(0, MOST_SYSTEMS_TESTED))
  const tested = systems.filter((system) => bestCovered.has(system))
  if (tested.length < 2) return []
  const used = [...labels.keys()].filter((label) => texts.some(({ chosen }) => chosen.has(label)))
  // Of two labels that exclude each other, the second would only repeat the first one's tests.
  const distinct = !several && used.length === 2 ? used.slice(0, 1) : used

  const weights: number[] = []
  for (const { source, weight } of texts) weights[source] = weight
  const unequal = weights.some((weight) => weight !== weights[0])

  const tests = distinct.flatMap((label) => {
    const shares = tested.map(({ own }) => sharesBySource(own, label))
    return tested.flatMap((a, i) =>
      tested.flatMap((b, j) => {
        const result = j > i && compareMeans(shares[i], shares[j], unequal ? weights : undefined)
        if (!result || 'reason' in result) return []
        const { test, difference, p } = result
        // With few sources, Student's interval reaches beyond what two shares can differ by.
        const ci: ShareTest['ci'] = result.ci && [Math.max(-1, result.ci[0]), Math.min(1, result.ci[1])]
        return [{ label: labels[label], a: a.name, b: b.name, test, difference, ci, p }]
      }),
    )
  })
  return holm(tests.map(({ p }) => p)).map((pHolm, at) => ({ ...tests[at], pHolm, significant: pHolm < SIGNIFICANCE }))
}

function sharesBySource(texts: LabelledText[], label: number): Map<number, number> {
  const shares = new Map<number, number>()
  let seen = 0
  for (const text of texts) {
    const before = shares.get(text.source)
    seen = before === undefined ? 1 : seen + 1
    shares.set(text.source, ((before ?? 0) * (seen - 1) + shareOf(text, label)) / seen)
  }
  return shares
}
