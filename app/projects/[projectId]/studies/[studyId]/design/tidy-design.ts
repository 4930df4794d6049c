import { kindOf, type Criterion, type Expected } from '@/core/questions/question'
import type { Design, KnownScreen } from '@/lib/studies/design'
import { shownColumns } from './context-section'
import { filledLines } from './controls'
import { editors } from './editors/list'

/** An optional field is left out rather than empty, so that trying a setting does not change a study's fingerprint. */
const unlessEmpty = <Value extends object>(value: Value | undefined): Value | undefined =>
  value && Object.values(value).some((each) => each !== undefined) ? value : undefined

/** Without the fields that were set while its criterion was of another kind. */
function tidyExpected<Some extends Expected>(expected: Some, criteria: Criterion[]): Some {
  const criterion = criteria.find(({ name }) => name === expected.criterion)
  if (!criterion) return expected
  const fields: string[] = ['criterion', ...kindOf(criterion).expects]
  return Object.fromEntries(Object.entries(expected).filter(([field]) => fields.includes(field))) as Some
}

/** Without what editing leaves behind: empty lines, words for points that a scale no longer has, and unused settings. */
export function tidyDesign(design: Design): Design {
  const { criteria } = design
  const tidyScreen = (screen: KnownScreen): KnownScreen => ({
    ...screen,
    others: filledLines(screen.others),
    question: screen.style && screen.question,
    expect: screen.expect.map((expected) => tidyExpected(expected, criteria)),
    references: unlessEmpty(filledLines(screen.references ?? [])),
    columns: unlessEmpty(screen.columns),
  })
  const tidyCriterion = (criterion: Criterion): Criterion =>
    ({
      ...criterion,
      ...editors[criterion.kind].tidy?.(criterion),
      onlyIf: criterion.onlyIf && tidyExpected(criterion.onlyIf, criteria),
    }) as Criterion
  const shown = shownColumns(design)
  return {
    ...design,
    sample: {
      ...design.sample,
      where: unlessEmpty(design.sample.where?.map((filter) => ({ ...filter, values: filledLines(filter.values) }))),
    },
    criteria: criteria.map(tidyCriterion),
    questionnaire: design.questionnaire.map((question) => ({ ...question, options: filledLines(question.options) })),
    practice: design.practice.map(tidyScreen),
    checks: design.checks.map(tidyScreen),
    comparisons: criteria.some(({ kind }) => kind === 'comparison') ? unlessEmpty(design.comparisons) : undefined,
    context: unlessEmpty(design.context),
    wording: unlessEmpty(design.wording?.filter(({ column, words }) => words.trim() !== '' && shown.includes(column))),
  }
}
