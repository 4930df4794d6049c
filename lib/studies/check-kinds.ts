import { kindOf, screenTypeOf, type Criterion, type ScreenType } from '@/core/questions/question'
import type { Expectation } from './design-fields'

export interface CheckKind extends ScreenType {
  /** What takes an output's place: the source itself, another source's output, or the output's words in disorder. */
  plant: 'copy' | 'unrelated' | 'scrambled'
  expect: Expectation['expect']
}

const plants: Partial<Record<Criterion['measures'], CheckKind['plant']>> = {
  diversity: 'copy',
  meaning: 'unrelated',
  coherence: 'scrambled',
  fluency: 'scrambled',
}

/** The automatic checks that these criteria allow. */
export function checkKinds(criteria: Criterion[]): CheckKind[] {
  return criteria.flatMap((criterion) => {
    const { name, measures, showsSource } = criterion
    const plant = plants[measures]
    const expected = kindOf(criterion).expectedOfBadText(criterion)
    if (!plant || !expected || criterion.onlyIf || (plant !== 'scrambled' && !showsSource)) return []
    return [{ plant, ...screenTypeOf(criterion), expect: [{ criterion: name, ...expected }] }]
  })
}
