import type { Criterion, Expectation } from './design'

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

/** The automatic checks that these criteria allow. Each expects a rating in the lowest two fifths of the scale. */
export function checkKinds(criteria: Criterion[]): CheckKind[] {
  return criteria.flatMap(({ name, measures, showsSource, min, max }) => {
    const plant = plants[measures]
    if (!plant || (plant !== 'scrambled' && !showsSource)) return []
    return [{ plant, showsSource, expect: [{ criterion: name, min, max: min + Math.floor(0.4 * (max - min)) }] }]
  })
}
