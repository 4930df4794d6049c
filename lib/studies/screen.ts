import type { Answer, Criterion, Question } from '@/core/questions/question'
import type { Design } from './design'

/** All that a rater's browser gets of one screen. Outputs are told apart by their place alone. */
export interface ShownScreen {
  id: string
  source: string | null
  outputs: string[]
  /** Its place among the practice screens, counted from 1. Checks and repeats carry no mark. */
  practice?: { number: number; of: number }
}

/** All that a rater's browser gets of the design. */
export interface Briefing extends Pick<
  Design,
  'title' | 'language' | 'guidelines' | 'highlightDifferences' | 'consent' | 'questionnaire' | 'quota'
> {
  criteria: (Question & Pick<Criterion, 'name' | 'label' | 'showsSource'>)[]
  textLang: string
}

export function briefingOf(design: Design, textLang: string): Briefing {
  const { title, language, guidelines, highlightDifferences, consent, questionnaire, quota } = design
  const criteria = design.criteria.map(({ measures, ...shown }) => shown)
  return { title, language, guidelines, highlightDifferences, consent, questionnaire, quota, criteria, textLang }
}

/** For each output of a screen in the order shown, an answer by criterion name. */
export type Answers = Record<string, Answer>[]

/** The criteria of a screen with, or without, the source. */
export const criteriaOfScreen = <C extends { showsSource: boolean }>(criteria: C[], showsSource: boolean): C[] =>
  criteria.filter((criterion) => criterion.showsSource === showsSource)
