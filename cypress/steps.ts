/** What a journey has noted so far. `{name}` in a step's address stands for an entry. */
export type Memory = Record<string, string>

/** The keys to press for one text: a digit for each of its questions. */
export type Opinion = (text: string, question: number) => number

/**
 * One thing that a person does or sees. Controls are found as assistive technology finds them, by role and by label.
 * `nth` picks among several with one label, counting from 0.
 */
export type Step =
  | { do: 'visit'; address: string }
  | { do: 'resize'; width: number; height: number }
  | { do: 'click'; role: 'button' | 'link'; name: string }
  | { do: 'fill'; label: string; value: string; nth?: number }
  | { do: 'choose'; label: string; option: string }
  | { do: 'check'; label: string }
  | { do: 'upload'; label: string; file: string }
  | { do: 'press'; keys: string[] }
  | { do: 'see'; text: string }
  /** Whether the browser's answers reach the server. */
  | { do: 'network'; up: boolean }
  /** Rates by keyboard for as long as there are screens. */
  | { do: 'rate'; opinion: Opinion }
  | { do: 'note-address'; as: string }
  | { do: 'note-field'; label: string; as: string }
  /** Notes the exact values of a table's row, as a JSON list. */
  | { do: 'note-row'; header: string; as: string }
  | { do: 'note-download'; link: string; as: string }
  /** Other people, each in a browser of their own and all at once, where the driver can. */
  | { do: 'others'; people: Step[][] }
  /** Throws if what has been noted is wrong. */
  | { do: 'verify'; check: (memory: Memory) => void }

/** A driver has a handler for every kind of step, or it does not compile. */
export type Handlers<Context, Result> = {
  [Kind in Step['do']]: (step: Extract<Step, { do: Kind }>, context: Context) => Result
}

export const handle = <Context, Result>(handlers: Handlers<Context, Result>, step: Step, context: Context): Result =>
  (handlers[step.do] as (step: Step, context: Context) => Result)(step, context)

export const recall = (text: string, memory: Memory): string =>
  text.replace(/\{(\w+)\}/g, (_, name: string) => memory[name])

/** Parts of the rating page, which both drivers read. */
export const ratingPage = {
  screen: 'form[data-screen][aria-busy="false"]',
  /** Where there is no screen, the reason. */
  stop: 'main [role="status"] h2',
  waiting: 'Nothing to rate just now',
}

/** Runs in the page: the text that each question of a screen is about. */
export const textsOfQuestions = (form: Element): string[] =>
  [...form.querySelectorAll('fieldset')].map(
    // A lone output's questions stand beneath its section, and not in it.
    (question) => [...(question.closest('section') ?? form).querySelectorAll('p[translate]')].at(-1)?.textContent ?? '',
  )
