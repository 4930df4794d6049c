import { shuffle } from 'simple-statistics'
import { forEachBreathing } from '@/core/breathe'
import { criteriaOfScreen } from '@/core/questions/question'
import { seededRandom } from '@/core/random'
import type { Design, Expectation, KnownScreen } from './design'
import type { LoadedSample, SampledOutput } from './load-sample'
import { makeChecks } from './make-checks'
import { textKey } from './text-key'

/**
 * The kinds of screen, in the order in which a rater gets them, since each may give away what an earlier one hides:
 * an output alone, an output alone that has the words of some source, and outputs beside their source.
 */
export const PHASES = ['alone', 'sourceAlone', 'withSource'] as const
export type Phase = (typeof PHASES)[number]

/** Positions lie evenly in [0, POSITIONS), so that a random one can be drawn without knowing the study's size. */
export const POSITIONS = 2 ** 30

export interface PlannedUnit extends SampledOutput {
  item: string
  source: string
}

export interface PlannedScreen {
  purpose: 'real' | 'check' | 'practice'
  position: number
  phase: Phase
  sourceKey: string
  shownKeys: string[]
  units: PlannedUnit[]
  expectation?: Expectation
}

type Content = { units: PlannedUnit[]; showsSource: boolean; expectation?: Expectation }

async function realScreens(design: Design, { sources }: LoadedSample): Promise<Content[]> {
  const [alone, withSource] = [false, true].map((shown) => criteriaOfScreen(design.criteria, shown).length > 0)
  const screens: Content[] = []
  await forEachBreathing(sources, ({ item, source, outputs }) => {
    const units = outputs.map((output) => ({ item, source, ...output }))
    const singly = units.map((unit) => [unit])
    for (const units of alone ? singly : []) screens.push({ units, showsSource: false })
    if (!withSource) return
    for (const shown of design.layout === 'side-by-side' ? [units] : singly)
      screens.push({ units: shown, showsSource: true })
  })
  return screens
}

const knownContent = ({ source, output, others, expect, feedback }: KnownScreen): Content => ({
  units: [output, ...others].map((text) => ({ item: '', source, output: text, systems: [], pairId: null })),
  showsSource: source !== '',
  expectation: { expect, feedback },
})

/** Turns a design and its sample into screens. The same input always gives the same screens in the same order. */
export async function layOut(design: Design, sample: LoadedSample): Promise<PlannedScreen[]> {
  // Most texts are on several screens, and working out a key is the slow part.
  const keys = new Map<string, string>()
  const keyOf = (text: string): string => keys.get(text) ?? keys.set(text, textKey(text)).get(text)!
  const sourceKeys = new Set<string>()
  await forEachBreathing(sample.sources, ({ source }) => sourceKeys.add(keyOf(source)))

  const random = seededRandom('items', design.seed)
  const contents = [
    ['practice', design.practice.map(knownContent)],
    ['real', shuffle(await realScreens(design, sample), random)],
    ['check', shuffle([...design.checks, ...makeChecks(design, sample)].map(knownContent), random)],
  ] as const
  const planned: PlannedScreen[] = []
  for (const [purpose, screens] of contents) {
    await forEachBreathing(screens, ({ units, showsSource, expectation }, index) => {
      const sourceKey = keyOf(units[0].source)
      const outputKeys = units.filter(({ output }) => output !== '').map(({ output }) => keyOf(output))
      const alone = outputKeys.some((key) => sourceKeys.has(key)) ? 'sourceAlone' : 'alone'
      planned.push({
        purpose,
        position: Math.floor((index * POSITIONS) / screens.length),
        phase: showsSource ? 'withSource' : alone,
        sourceKey,
        shownKeys: [...new Set(showsSource ? [sourceKey, ...outputKeys] : outputKeys)],
        units,
        expectation,
      })
    })
  }
  return planned
}
