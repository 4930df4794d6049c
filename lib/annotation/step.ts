import type { ShownScreen } from '../studies/screen'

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
  | { state: 'screen'; done: number; screen: ShownScreen }
  | { state: Pause; done: number; completion?: { code: string; url: string } }
