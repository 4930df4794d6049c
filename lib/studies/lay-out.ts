import { shuffle } from 'simple-statistics'
import { forEachBreathing } from '@/core/breathe'
import { screenTypeOf, screenTypes, type ScreenType } from '@/core/questions/question'
import { seededRandom } from '@/core/random'
import { ComparisonChooser, screenSize } from './choose-comparisons'
import type { Design, Expectation, KnownScreen } from './design'
import type { LoadedSample } from './load-sample'
import { makeChecks } from './make-checks'
import { unitsOf, type PlannedUnit } from './planned-units'
import { extrasOf } from './show-screen'
import { textKey } from './text-key'

/**
 * The kinds of screen, in the order in which a rater gets them, since each may give away what an earlier one hides:
 * an output alone, an output alone that has the words of some source, and outputs beside their source.
 */
export const PHASES = ['alone', 'sourceAlone', 'withSource'] as const
export type Phase = (typeof PHASES)[number]

/** Positions lie evenly in [0, POSITIONS), so that a random one can be drawn without knowing the study's size. */
export const POSITIONS = 2 ** 30

export interface PlannedScreen {
  purpose: 'real' | 'check' | 'practice'
  position: number
  phase: Phase
  form: ScreenType['form']
  sourceKey: string
  shownKeys: string[]
  units: PlannedUnit[]
  expectation?: Expectation
}

interface Content extends ScreenType {
  units: PlannedUnit[]
  expectation?: Expectation
}

/** Gives the function that splits one source's outputs into the screens of a type. */
function grouping(design: Design, { showsSource, form }: ScreenType): (units: PlannedUnit[]) => PlannedUnit[][] {
  if (form === null)
    return (units) => (showsSource && design.layout === 'side-by-side' ? [units] : units.map((unit) => [unit]))
  const random = seededRandom('comparisons', design.seed, form, String(showsSource))
  const chooser = new ComparisonChooser(screenSize(design, form), design.comparisons ?? {}, random)
  return (units) => chooser.screensOf(units)
}

async function realScreens(design: Design, { sources }: LoadedSample): Promise<Content[]> {
  const types = screenTypes(design.criteria).map((type) => ({ type, group: grouping(design, type) }))
  const screens: Content[] = []
  await forEachBreathing(sources, (source) => {
    const all = unitsOf(source)
    for (const { type, group } of types) for (const units of group(all)) screens.push({ units, ...type })
  })
  return screens
}

function knownContent({ criteria }: Design, screen: KnownScreen): Content {
  const { source, output, others, expect, feedback, references, columns } = screen
  const first = criteria.find(({ name }) => name === expect[0].criterion)!
  const shared = { item: '', source, references, columns, systems: [], pairId: null }
  return {
    units: [output, ...others].map((text) => ({ ...shared, output: text })),
    showsSource: source !== '',
    form: screenTypeOf(first).form,
    expectation: { expect, feedback },
  }
}

/** Turns a design and its sample into screens. The same input always gives the same screens in the same order. */
export async function layOut(design: Design, sample: LoadedSample): Promise<PlannedScreen[]> {
  // Most texts are on several screens, and working out a key is the slow part.
  const keys = new Map<string, string>()
  const keyOf = (text: string): string => keys.get(text) ?? keys.set(text, textKey(text)).get(text)!
  const sourceKeys = new Set<string>()
  await forEachBreathing(sample.sources, ({ source }) => sourceKeys.add(keyOf(source)))

  const random = seededRandom('items', design.seed)
  const known = (screen: KnownScreen): Content => knownContent(design, screen)
  const contents = [
    ['practice', design.practice.map(known)],
    ['real', shuffle(await realScreens(design, sample), random)],
    ['check', shuffle([...design.checks, ...makeChecks(design, sample)].map(known), random)],
  ] as const
  const planned: PlannedScreen[] = []
  for (const [purpose, screens] of contents) {
    await forEachBreathing(screens, ({ units, showsSource, form, expectation }, index) => {
      const sourceKey = keyOf(units[0].source)
      // A reference or the context can be a source too, such as the sentence before this one.
      const texts = units.flatMap((unit) => [unit.output, ...extrasOf(design, showsSource, unit)])
      const textKeys = texts.filter((text) => text !== '').map(keyOf)
      const alone = textKeys.some((key) => sourceKeys.has(key)) ? 'sourceAlone' : 'alone'
      planned.push({
        purpose,
        position: Math.floor((index * POSITIONS) / screens.length),
        phase: showsSource ? 'withSource' : alone,
        form,
        sourceKey,
        shownKeys: [...new Set(showsSource ? [sourceKey, ...textKeys] : textKeys)],
        units,
        expectation,
      })
    })
  }
  return planned
}
