import { shuffle } from 'simple-statistics'
import { forEachBreathing } from '@/core/breathe'
import { screenTypeOf, screenTypes, type ScreenType } from '@/core/questions/question'
import { seededRandom } from '@/core/random'
import { ComparisonChooser, screenSize } from './choose-comparisons'
import type { Design, Expectation, KnownScreen } from './design'
import type { LoadedSample, SampledSource } from './load-sample'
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

/** A real screen of a launched study, as far as further screens must take it into account. */
export interface LaidScreen extends Pick<PlannedScreen, 'position' | 'phase' | 'form' | 'sourceKey'> {
  units: Pick<PlannedUnit, 'systems'>[]
}

/** Gives the function that splits one source's outputs into the screens of a type. */
async function grouping(
  design: Design,
  { showsSource, form }: ScreenType,
  earlier: LaidScreen[],
): Promise<(units: PlannedUnit[]) => PlannedUnit[][]> {
  if (form === null)
    return (units) => (showsSource && design.layout === 'side-by-side' ? [units] : units.map((unit) => [unit]))
  const random = seededRandom('comparisons', design.seed, form, String(showsSource))
  const chooser = new ComparisonChooser(screenSize(design, form), design.comparisons ?? {}, random)
  const alike = earlier.filter((screen) => screen.form === form && (screen.phase === 'withSource') === showsSource)
  await forEachBreathing(alike, ({ units }) => chooser.remember(units))
  return (units) => chooser.screensOf(units)
}

async function realScreens(design: Design, sources: SampledSource[], earlier: LaidScreen[] = []): Promise<Content[]> {
  const types = await Promise.all(
    screenTypes(design.criteria).map(async (type) => ({ type, group: await grouping(design, type, earlier) })),
  )
  const screens: Content[] = []
  await forEachBreathing(sources, (source) => {
    const all = unitsOf(source)
    for (const { type, group } of types) for (const units of group(all)) screens.push({ units, ...type })
  })
  return screens
}

function knownContent({ criteria }: Design, screen: KnownScreen): Content {
  const { source, output, others, expect, feedback, references, columns, style, question } = screen
  const first = criteria.find(({ name }) => name === expect[0].criterion)!
  const shared = { item: '', source, references, columns, systems: [], pairId: null }
  return {
    units: [output, ...others].map((text) => ({ ...shared, output: text })),
    showsSource: source !== '',
    form: screenTypeOf(first).form,
    expectation: { expect, feedback, style, question },
  }
}

/** Gives the function that works out what a screen shows and gives away, in a study of these sources and the `known` ones. */
async function planner(
  design: Design,
  sources: SampledSource[],
  known: string[] = [],
): Promise<(content: Content, purpose: PlannedScreen['purpose'], position: number) => PlannedScreen> {
  // Most texts are on several screens, and working out a key is the slow part.
  const keys = new Map<string, string>()
  const keyOf = (text: string): string => keys.get(text) ?? keys.set(text, textKey(text)).get(text)!
  const sourceKeys = new Set(known)
  await forEachBreathing(sources, ({ source }) => sourceKeys.add(keyOf(source)))
  return ({ units, showsSource, form, expectation }, purpose, position) => {
    const sourceKey = keyOf(units[0].source)
    // A reference or the context can be a source too, such as the sentence before this one.
    const texts = units.flatMap((unit) => [unit.output, ...extrasOf(design, showsSource, unit)])
    const textKeys = texts.filter((text) => text !== '').map(keyOf)
    const alone = textKeys.some((key) => sourceKeys.has(key)) ? 'sourceAlone' : 'alone'
    return {
      purpose,
      position,
      phase: showsSource ? 'withSource' : alone,
      form,
      sourceKey,
      shownKeys: [...new Set(showsSource ? [sourceKey, ...textKeys] : textKeys)],
      units,
      expectation,
    }
  }
}

/** Turns a design and its sample into screens. The same input always gives the same screens in the same order. */
export async function layOut(design: Design, sample: LoadedSample): Promise<PlannedScreen[]> {
  const plan = await planner(design, sample.sources)
  const random = seededRandom('items', design.seed)
  const known = (screen: KnownScreen): Content => knownContent(design, screen)
  const contents = [
    ['practice', design.practice.map(known)],
    ['real', shuffle(await realScreens(design, sample.sources), random)],
    ['check', shuffle([...design.checks, ...makeChecks(design, sample)].map(known), random)],
  ] as const
  const planned: PlannedScreen[] = []
  for (const [purpose, screens] of contents) {
    await forEachBreathing(screens, (content, index) =>
      planned.push(plan(content, purpose, Math.floor((index * POSITIONS) / screens.length))),
    )
  }
  return planned
}

/** The screens of further sources for a launched study. They are spread evenly between those that it has. */
export async function layOutMore(
  design: Design,
  sources: SampledSource[],
  earlier: LaidScreen[],
): Promise<PlannedScreen[]> {
  const plan = await planner(
    design,
    sources,
    earlier.map(({ sourceKey }) => sourceKey),
  )
  const screens = shuffle(
    await realScreens(design, sources, earlier),
    seededRandom('items', design.seed, earlier.length),
  )
  // Readers page through a study by position, so no two screens may share one.
  const taken = new Set(earlier.map(({ position }) => position))
  const planned: PlannedScreen[] = []
  await forEachBreathing(screens, (content, index) => {
    let position = Math.floor(((index + 0.5) * POSITIONS) / screens.length)
    while (taken.has(position)) position++
    taken.add(position)
    planned.push(plan(content, 'real', position))
  })
  return planned
}
