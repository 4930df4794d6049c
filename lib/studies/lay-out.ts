import { shuffle } from 'simple-statistics'
import { seededRandom } from '@/core/random'
import type { Design, Expectation, KnownScreen } from './design'
import type { LoadedSample, SampledOutput } from './load-sample'
import { makeChecks } from './make-checks'
import { criteriaOfScreen } from './screen'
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

function realScreens(design: Design, { sources }: LoadedSample): Content[] {
  const asks = (showsSource: boolean): boolean => criteriaOfScreen(design.criteria, showsSource).length > 0
  return sources.flatMap(({ item, source, outputs }) => {
    const units = outputs.map((output) => ({ item, source, ...output }))
    const singly = units.map((unit) => [unit])
    const alone = asks(false) ? singly : []
    const withSource = !asks(true) ? [] : design.layout === 'side-by-side' ? [units] : singly
    return [
      ...alone.map((units) => ({ units, showsSource: false })),
      ...withSource.map((units) => ({ units, showsSource: true })),
    ]
  })
}

const knownContent = ({ source, output, others, expect, feedback }: KnownScreen): Content => ({
  units: [output, ...others].map((text) => ({ item: '', source, output: text, systems: [], pairId: null })),
  showsSource: source !== '',
  expectation: { expect, feedback },
})

/** Turns a design and its sample into screens. The same input always gives the same screens in the same order. */
export function layOut(design: Design, sample: LoadedSample): PlannedScreen[] {
  const sourceKeys = new Set(sample.sources.map(({ source }) => textKey(source)))
  const plan = (purpose: PlannedScreen['purpose'], screens: Content[]): PlannedScreen[] =>
    screens.map(({ units, showsSource, expectation }, index) => {
      const sourceKey = textKey(units[0].source)
      const outputKeys = units.filter(({ output }) => output !== '').map(({ output }) => textKey(output))
      const alone = outputKeys.some((key) => sourceKeys.has(key)) ? 'sourceAlone' : 'alone'
      return {
        purpose,
        position: Math.floor((index * POSITIONS) / screens.length),
        phase: showsSource ? 'withSource' : alone,
        sourceKey,
        shownKeys: [...new Set(showsSource ? [sourceKey, ...outputKeys] : outputKeys)],
        units,
        expectation,
      }
    })
  const random = seededRandom('items', design.seed)
  return [
    ...plan('practice', design.practice.map(knownContent)),
    ...plan('real', shuffle(realScreens(design, sample), random)),
    ...plan('check', shuffle([...design.checks, ...makeChecks(design, sample)].map(knownContent), random)),
  ]
}
