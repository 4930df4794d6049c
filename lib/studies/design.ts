import { findOversized } from '@/core/find-oversized'
import { designFields, type Design } from './design-fields'
import { designProblems } from './design-problems'

export type { Design, DesignInput, Expectation, KnownScreen, QuestionnaireEntry } from './design-fields'
export type { Sample } from './sample-fields'

/** A design that someone sends: its fields, and the rules between them. */
export const designSchema = designFields
  .superRefine((design, context) => {
    const oversized = findOversized(designFields, design)
    if (oversized) return context.addIssue({ code: 'custom', ...oversized })
    for (const problem of designProblems(design)) context.addIssue({ code: 'custom', ...problem })
  })
  .meta({ id: 'Design' })

/**
 * The one way to read a design from the database. It fills in the fields that have been added since it was stored.
 * A change that defaults cannot express raises `format`, and is converted here.
 */
export const readDesign = (stored: unknown): Design => designFields.parse(stored)

/** The fields that format 1 gained after its first release, each with the value that its absence stood for. */
const LATER_FIELDS = new Map<string, unknown>([['kind', 'scale']])

/** A design as its fingerprint sees it. A design that uses nothing new gives the same text in every release. */
export const canonicalDesign = (design: Design): string =>
  // Reading puts the keys in the schema's order, whatever order they came in.
  JSON.stringify(readDesign(design), (key, value: unknown) => {
    // The names of columns are the user's, and the database keeps them in an order of its own.
    if (key === 'columns' && value && !Array.isArray(value)) return Object.entries(value).sort()
    // So it does with the entries of a translation.
    if (key === 'entries') return Object.entries(value as object).sort(([a], [b]) => (a < b ? -1 : 1))
    return LATER_FIELDS.get(key) === value ? undefined : value
  })
