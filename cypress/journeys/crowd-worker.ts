import type { Step } from '../steps'
import { button, fill, launch, link, mustEqual, press, see, signIn, visit } from './shared-steps'

const design: Step[] = [
  fill('Screens per rater', '4'),
  fill('Consent text', 'Wir speichern Ihre **Bewertungen**.'),
  button('Add a question'),
  fill('Question about the rater', 'Ist Deutsch Ihre Muttersprache?'),
  fill('Choices, one per line', 'Ja\nNein'),
  fill('Completion code', 'FERTIG42'),
  button('Add a practice screen'),
  fill('Source', 'Der Zug fährt um acht.'),
  fill('Text to rate', 'Der Zug fährt um acht.'),
  fill('To', '2'),
  fill('Explanation', 'Eine Kopie unterscheidet sich gar nicht.'),
  fill('Right answers needed to go on', '1'),
  fill('One attention check in … screens', '3'),
]

const worker: Step[] = [
  { do: 'resize', width: 390, height: 800 },
  visit('{open}?PROLIFIC_PID=worker-1'),
  { do: 'check', label: 'Ich habe dies gelesen und nehme freiwillig teil.' },
  { do: 'choose', label: 'Ist Deutsch Ihre Muttersprache?', option: 'Ja' },
  button('Bewertung beginnen'),
  see('Übung 1 von 1'),
  press('1', '5', '1', 'Enter'),
  see('Eine Kopie unterscheidet sich gar nicht.'),
  button('Weiter'),
  see('Absenden'),
  press('3', '3', '3', 'Enter'),
  see('1 von 4 erledigt'),
  visit('{open}?PROLIFIC_PID=worker-1'),
  see('1 von 4 erledigt'),
  { do: 'rate', opinion: () => 5 },
  { do: 'note-field', label: 'Ihr Abschlusscode', as: 'code' },
]

/** A German crowd study is designed, and a worker on a phone goes from its open link to the completion code. */
export const crowdWorker: Step[] = [
  ...signIn,
  button('Open an example project'),
  link('Studies'),
  link('New study'),
  { do: 'check', label: 'Sentence paraphrase' },
  { do: 'choose', label: 'Language of the rating pages', option: 'Deutsch' },
  button('Create the draft'),
  link('Change the design'),
  ...design,
  button('Save the design'),
  ...launch,
  button('Make an open link'),
  { do: 'note-field', label: 'Open link', as: 'open' },
  { do: 'note-address', as: 'raters' },
  { do: 'others', people: [worker] },
  { do: 'verify', check: ({ code }) => mustEqual(code, 'FERTIG42', 'The completion code') },

  visit('{raters}'),
  see('4 / 4'),
  button('Manage worker-1'),
  see('Ist Deutsch Ihre Muttersprache?'),
  button('Exclude'),
  fill('Reason', 'Failed a check'),
  button('Exclude the rater'),
  see('Excluded by owner@example.org: Failed a check'),
]
