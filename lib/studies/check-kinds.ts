import { kindOf, type Criterion } from '@/core/questions/question'
import type { Expectation } from './design-fields'

export interface CheckKind {
  /** What takes an output's place: the source itself, another source's output, or the output's words in disorder. */
  plant: 'copy' | 'unrelated' | 'scrambled'
  showsSource: boolean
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
    if (!plant || (plant !== 'scrambled' && !showsSource)) return []
    return [{ plant, showsSource, expect: [{ criterion: name, ...kindOf(criterion).expectedOfBadText(criterion) }] }]
  })
}
