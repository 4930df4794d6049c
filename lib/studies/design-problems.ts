import type { Problem, Texts } from '@/core/questions/kind'
import { placeholdersIn } from '@/core/questions/placeholders'
import { criteriaOfScreen, kindOf, screenTypeOf, type Criterion, type Expected } from '@/core/questions/question'
import { translationProblems } from '@/core/words/translation'
import { attentionProblems } from './attention-checks'
import { checkKinds } from './check-kinds'
import type { Design, KnownScreen } from './design-fields'
import { canDecideRounds } from './saving-fields'

// An export's own columns, which a criterion of the same name would collide with.
const RESERVED = ['item', 'system', 'source', 'output', 'rater', 'score', 'criterion', 'pair']

const MOST_FOR_BEST_WORST = 6

function expectationProblems(criterion: Criterion, expected: Expected, texts: Texts): Problem[] {
  const kind = kindOf(criterion)
  const stray = Object.entries(expected).find(
    ([field, value]) => value !== undefined && !['criterion', ...kind.expects].includes(field),
  )
  if (stray)
    return [
      { path: [stray[0]], message: `This does not apply to ${criterion.label}. Use ${kind.expects.join(' and ')}.` },
    ]
  return kind.expectationProblems(criterion, expected, texts)
}

function conditionProblems(criterion: Criterion, earlier: Criterion[]): Problem[] {
  const { onlyIf, kind, showsSource } = criterion
  if (!onlyIf) return []
  const refuse = (message: string): Problem[] => [{ path: ['criterion'], message }]
  const parent = earlier.find(({ name }) => name === onlyIf.criterion)
  if (kind === 'comparison') return refuse('A comparison cannot depend on another answer.')
  if (!parent) return refuse('Choose a criterion that comes before this one.')
  if (parent.kind === 'comparison' || parent.kind === 'text')
    return refuse('A question can depend on a scale, a category or error spans.')
  if (parent.showsSource !== showsSource)
    return refuse(`${parent.label} is asked on another screen, as only one of the two shows the source.`)
  return expectationProblems(parent, onlyIf, { source: null, output: '' })
}

function* criterionProblems(criteria: Criterion[]): Generator<Problem> {
  for (const [index, criterion] of criteria.entries()) {
    const at = (...path: (string | number)[]): Problem['path'] => ['criteria', index, ...path]
    if (criteria.findIndex(({ name }) => name === criterion.name) < index) {
      yield { path: at('name'), message: 'Another criterion has this name.' }
    }
    if (RESERVED.includes(criterion.name) || criterion.name in Object.prototype) {
      yield { path: at('name'), message: 'This name is reserved. Choose another.' }
    }
    for (const { path, message } of kindOf(criterion).problems(criterion)) yield { path: at(...path), message }
    for (const { path, message } of conditionProblems(criterion, criteria.slice(0, index)))
      yield { path: at('onlyIf', ...path), message }
  }
}

/** The first expected answer decides which type of screen it is. */
function* knownScreenProblems(screen: KnownScreen, criteria: Criterion[]): Generator<Problem> {
  const { source, output, others, expect, columns = {} } = screen
  const first = criteria.find(({ name }) => name === expect[0]?.criterion)
  const form = first ? screenTypeOf(first).form : null
  if (form === null && !source && others.length > 0)
    yield { path: ['source'], message: 'Several outputs on one screen need their source.' }
  if (form === 'pair' && others.length !== 1)
    yield { path: ['others'], message: 'Give exactly one further output to compare it with.' }
  if (form === 'best-worst' && (others.length < 2 || others.length >= MOST_FOR_BEST_WORST))
    yield { path: ['others'], message: 'Give two to five further outputs to compare it with.' }
  if (form === 'ranking' && others.length === 0)
    yield { path: ['others'], message: 'Give further outputs to compare it with.' }
  const named = criteriaOfScreen(criteria, source !== '', form).flatMap(({ question }) => placeholdersIn(question))
  for (const column of new Set(named.filter((each) => !Object.hasOwn(columns, each) || !columns[each])))
    yield { path: ['columns', column], message: `Give a value for {${column}}, which a question on this screen has.` }

  for (const [row, expected] of expect.entries()) {
    const at = (...path: Problem['path']): Problem['path'] => ['expect', row, ...path]
    const criterion = criteria.find(({ name }) => name === expected.criterion)
    if (!criterion) {
      yield { path: at('criterion'), message: 'The study has no such criterion.' }
    } else if (criterion.showsSource !== (source !== '')) {
      const fix = criterion.showsSource ? 'with the source, so give one' : 'without a source, so leave it empty'
      yield { path: at('criterion'), message: `${criterion.label} is rated ${fix}.` }
    } else if (first && screenTypeOf(criterion).form !== form) {
      yield { path: at('criterion'), message: `${criterion.label} is not asked on the same screen as ${first.label}.` }
    } else {
      for (const { path, message } of expectationProblems(criterion, expected, { source: source || null, output }))
        yield { path: at(...path), message }
    }
  }
}

function* comparisonProblems({ criteria, comparisons = {}, sample }: Design): Generator<Problem> {
  const { size = 0, baseline } = comparisons
  if (size > MOST_FOR_BEST_WORST && criteria.some((criterion) => screenTypeOf(criterion).form === 'best-worst'))
    yield { path: ['comparisons', 'size'], message: 'The best and the worst are picked from three to six outputs.' }
  if (baseline !== undefined && sample.systems.length > 0 && !sample.systems.includes(baseline))
    yield { path: ['comparisons', 'baseline'], message: 'The baseline must be one of the sample’s systems.' }
}

function* roundProblems({ rounds, criteria }: Design): Generator<Problem> {
  if (!rounds) return
  if (!criteria.some((criterion) => criterion.name === rounds.criterion && canDecideRounds(criterion)))
    yield { path: ['rounds', 'criterion'], message: 'Choose one of the study’s scales, comparisons or error spans.' }
  const pairs = rounds.comparisons?.map((pair) => JSON.stringify(pair.toSorted())) ?? []
  if (new Set(pairs).size < pairs.length || rounds.comparisons?.some(([a, b]) => a === b))
    yield { path: ['rounds', 'comparisons'], message: 'Name each pair once, with two different systems.' }
}

/** A service tells the outcomes apart by their codes and addresses alone. */
function* recruitmentProblems({ recruitment }: Design): Generator<Problem> {
  const fields = [
    ['completionCode', 'screenedOutCode', 'turnedAwayCode'],
    ['redirectUrl', 'screenedOutUrl', 'turnedAwayUrl'],
  ] as const
  for (const [completing, ...others] of fields) {
    for (const other of others.filter((field) => recruitment[field] && recruitment[field] === recruitment[completing]))
      yield { path: ['recruitment', other], message: 'This is the one for completing, so these people would be paid.' }
  }
}

/** What is wrong between the fields of a design, each at the field to change. */
export function* designProblems(design: Design): Generator<Problem> {
  yield* criterionProblems(design.criteria)
  yield* comparisonProblems(design)
  yield* roundProblems(design)
  yield* recruitmentProblems(design)
  for (const { path, message } of design.translation ? translationProblems(design.translation) : [])
    yield { path: ['translation', ...path], message }
  for (const list of ['practice', 'checks'] as const) {
    for (const [index, screen] of design[list].entries()) {
      for (const { path, message } of knownScreenProblems(screen, design.criteria))
        yield { path: [list, index, ...path], message }
      for (const { path, message } of attentionProblems(screen, design.criteria))
        yield { path: [list, index, ...path], message }
      if (list === 'practice' && screen.style)
        yield { path: [list, index, 'style'], message: 'Only a check can be an instruction or nonsense.' }
    }
  }
  for (const [index, { min, max }] of design.sample.filters.entries()) {
    if (min !== null && max !== null && min > max) {
      yield { path: ['sample', 'filters', index, 'max'], message: 'This is below the lower end.' }
    }
  }
  if (design.practiceToPass > design.practice.length) {
    yield { path: ['practiceToPass'], message: `There are only ${design.practice.length} practice screens.` }
  }
  const automatic = design.instructionChecks || (design.automaticChecks && checkKinds(design.criteria).length > 0)
  if (design.checkEvery !== null && !automatic && design.checks.length === 0) {
    const message =
      'Write a check, add instruction checks, or use automatic ones with a criterion that measures diversity, meaning, coherence or fluency.'
    yield { path: ['checkEvery'], message }
  }
  if (design.checkEvery === null && (design.checks.length > 0 || design.instructionChecks)) {
    yield { path: ['checkEvery'], message: 'Say how often your checks should appear.' }
  }
}
