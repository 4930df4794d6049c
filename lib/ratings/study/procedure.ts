import { plural } from '../../stats/format'
import type { Design } from '../../studies/design'
import { samplingInWords } from './sampling'

/** What a design says about sampling and procedure, as sentences for a methods section. */
export function procedureOf(design: Design, sources: number): string[] {
  const { practice, practiceToPass, checkEvery, repeatEvery } = design
  const withSource = design.criteria.some(({ showsSource }) => showsSource)
  return [
    samplingInWords(design, sources),
    design.layout === 'side-by-side' && withSource
      ? 'Raters saw a source with all its outputs side by side, in shuffled order and without system names.'
      : 'Raters saw one text at a time, in shuffled order and without system names.',
    design.criteria.some(({ showsSource }) => !showsSource) && 'Nobody rated a text alone after seeing its source.',
    design.highlightDifferences && 'Differences from the source were highlighted.',
    'Identical outputs of several systems for one source were rated once, and count for each system.',
    practice.length > 0 &&
      `Raters began with ${plural(practice.length, 'practice screen')}${practiceToPass > 0 ? `, of which they had to pass ${practiceToPass}` : ''}.`,
    checkEvery !== null && `One screen in ${checkEvery} was an attention check.`,
    repeatEvery !== null && `One screen in ${repeatEvery} was a hidden repeat.`,
  ].filter((sentence) => typeof sentence === 'string')
}
