import { fillPlaceholders, placeholdersIn } from '@/core/questions/placeholders'
import { criteriaOfScreen, type ScreenType } from '@/core/questions/question'
import type { Design } from './design'
import type { ShownScreen } from './screen'

export interface ShownUnit {
  source: string
  output: string
  references?: string[] | null
  columns?: Record<string, string> | null
}

/** What raters read for a unit's value in a column. */
export function wordsFor({ wording = [] }: Design, { columns }: ShownUnit, column: string): string | undefined {
  if (!columns || !Object.hasOwn(columns, column)) return undefined
  const value = columns[column]
  return wording.find((entry) => entry.column === column && entry.value === value)?.words ?? value
}

const referencesOf = ({ showReferences }: Design, showsSource: boolean, { references }: ShownUnit): string[] =>
  showReferences === 'always' || (showReferences && showsSource) ? (references ?? []) : []

const contextColumns = ({ context = [] }: Design, showsSource: boolean): NonNullable<Design['context']> =>
  context.filter(({ alone }) => showsSource || alone)

const namedColumns = (design: Design, showsSource: boolean): string[] => [
  ...contextColumns(design, showsSource).map(({ column }) => column),
  ...criteriaOfScreen(design.criteria, showsSource).flatMap(({ question }) => placeholdersIn(question)),
]

/** The columns of screens without the source, and of those with it. A launch asks for them once for every text. */
const columnsOfDesign = new WeakMap<Design, string[][]>()

/** What raters may read of a unit besides its source and output. It is nothing unless the design asks for it. */
export function extrasOf(design: Design, showsSource: boolean, unit: ShownUnit): string[] {
  if (!columnsOfDesign.has(design))
    columnsOfDesign.set(design, [namedColumns(design, false), namedColumns(design, true)])
  const columns = columnsOfDesign.get(design)![Number(showsSource)]
  return [...referencesOf(design, showsSource, unit), ...columns.map((column) => wordsFor(design, unit, column) ?? '')]
}

function contextOf(
  design: Design,
  showsSource: boolean,
  units: ShownUnit[],
): Pick<ShownScreen, 'context' | 'outputContext'> {
  const columns = contextColumns(design, showsSource).map(({ column, label = column }) => ({
    label,
    values: units.map((unit) => wordsFor(design, unit, column)),
  }))
  const shared = columns.filter(({ values }) => new Set(values).size === 1)
  const differing = columns.filter((column) => !shared.includes(column))
  const entries = (some: typeof columns, output: number): NonNullable<ShownScreen['context']> =>
    some.flatMap(({ label, values: { [output]: value } }) => (value ? [{ label, value }] : []))
  const context = entries(shared, 0)
  return {
    ...(context.length > 0 && { context }),
    ...(differing.length > 0 && { outputContext: units.map((_, output) => entries(differing, output)) }),
  }
}

/** Picks what a rater may see of a screen's units, which are in the order shown. Only what the design names gets out. */
export function showScreen(
  design: Design,
  { showsSource, form }: ScreenType,
  units: ShownUnit[],
): Omit<ShownScreen, 'id' | 'practice'> {
  const criteria = criteriaOfScreen(design.criteria, showsSource, form)
  const toFill = criteria.filter(({ question }) => placeholdersIn(question).length > 0)
  const filled = (unit: ShownUnit): Record<string, string> =>
    Object.fromEntries(
      toFill.map(({ name, question }) => [
        name,
        fillPlaceholders(question, (column) => wordsFor(design, unit, column)),
      ]),
    )
  const references = referencesOf(design, showsSource, units[0])
  return {
    source: showsSource ? units[0].source : null,
    outputs: units.map(({ output }) => output),
    criteria: criteria.map(({ name }) => name),
    ...(references.length > 0 && { references }),
    ...contextOf(design, showsSource, units),
    ...(toFill.length > 0 && { questions: units.map(filled) }),
  }
}
