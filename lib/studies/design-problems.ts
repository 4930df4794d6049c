import type { Problem } from '@/core/questions/kind'
import { kindOf, type Criterion } from '@/core/questions/question'
import { checkKinds } from './check-kinds'
import type { Design, KnownScreen } from './design-fields'

// An export's own columns, which a criterion of the same name would collide with.
const RESERVED = ['screen', 'system', 'source', 'output', 'rater', 'score', 'criterion', 'pair']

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
  }
}

function* knownScreenProblems(list: string, screens: KnownScreen[], criteria: Criterion[]): Generator<Problem> {
  for (const [index, { source, others, expect }] of screens.entries()) {
    if (!source && others.length > 0) {
      yield { path: [list, index, 'source'], message: 'Several outputs on one screen need their source.' }
    }
    for (const [row, expected] of expect.entries()) {
      const at = (...path: Problem['path']): Problem['path'] => [list, index, 'expect', row, ...path]
      const criterion = criteria.find(({ name }) => name === expected.criterion)
      if (!criterion) {
        yield { path: at('criterion'), message: 'The study has no such criterion.' }
      } else if (criterion.showsSource !== (source !== '')) {
        const fix = criterion.showsSource ? 'with the source, so give one' : 'without a source, so leave it empty'
        yield { path: at('criterion'), message: `${criterion.label} is rated ${fix}.` }
      } else {
        for (const { path, message } of kindOf(criterion).expectationProblems(criterion, expected))
          yield { path: at(...path), message }
      }
    }
  }
}

/** What is wrong between the fields of a design, each at the field to change. */
export function* designProblems(design: Design): Generator<Problem> {
  yield* criterionProblems(design.criteria)
  yield* knownScreenProblems('practice', design.practice, design.criteria)
  yield* knownScreenProblems('checks', design.checks, design.criteria)
  for (const [index, { min, max }] of design.sample.filters.entries()) {
    if (min !== null && max !== null && min > max) {
      yield { path: ['sample', 'filters', index, 'max'], message: 'This is below the lower end.' }
    }
  }
  if (design.practiceToPass > design.practice.length) {
    yield { path: ['practiceToPass'], message: `There are only ${design.practice.length} practice screens.` }
  }
  const automatic = design.automaticChecks && checkKinds(design.criteria).length > 0
  if (design.checkEvery !== null && !automatic && design.checks.length === 0) {
    const message =
      'Write a check, or use automatic ones with a criterion that measures diversity, meaning, coherence or fluency.'
    yield { path: ['checkEvery'], message }
  }
  if (design.checkEvery === null && design.checks.length > 0) {
    yield { path: ['checkEvery'], message: 'Say how often your checks should appear.' }
  }
}
