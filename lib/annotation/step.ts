import type { Screen } from '../studies/screen'

/** Why a rater has no screen. */
export type Pause =
  /** They have not passed the welcome page. */
  | 'welcome'
  | 'not-launched'
  | 'paused'
  | 'closed'
  /** What they could still rate is with other raters, and may come free. */
  | 'waiting'
  /** Everything was rated before they began. */
  | 'full'
  | 'not-qualified'
  | 'excluded'
  | 'done'

/** What a rater is to do next. `done` counts their screens so far. */
export type Step =
  | { state: 'screen'; done: number; screen: Screen }
  | { state: Pause; done: number; completion?: { code: string; url: string } }

/** For each output of a screen in the order shown, a score by criterion name. */
export type Answers = Record<string, number>[]

/** After a practice item. It says which way a rating was off, never what was expected. */
export interface Feedback {
  passed: boolean
  text: string
  output: number
  verdicts: Record<string, 'right' | 'too-low' | 'too-high'>
}
