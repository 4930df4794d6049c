import type { Criterion, Design } from './design'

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
  criteria: Omit<Criterion, 'measures'>[]
  textLang: string
}

export function briefingOf(design: Design, textLang: string): Briefing {
  const { title, language, guidelines, highlightDifferences, consent, questionnaire, quota } = design
  const criteria = design.criteria.map(({ name, label, question, min, max, labels, showsSource }) => ({
    name,
    label,
    question,
    min,
    max,
    labels,
    showsSource,
  }))
  return { title, language, guidelines, highlightDifferences, consent, questionnaire, quota, criteria, textLang }
}

/** For each output of a screen in the order shown, a score by criterion name. */
export type Answers = Record<string, number>[]
