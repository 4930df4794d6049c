import { parse } from 'csv-parse/browser/esm/sync'
import type { Memory, Step } from '../steps'
import { button, fill, launch, link, mustEqual, press, see, signIn, visit } from './shared-steps'

function checkScores({ ratings }: Memory): void {
  const rows = parse<{ pair: string; score: string }>(ratings, { columns: true, bom: true })
  mustEqual(
    [...new Map(rows.map(({ pair, score }) => [pair, score])).values()].sort(),
    ['1', '3', '4'],
    'The stored scores',
  )
}

const rater: Step[] = [
  visit('{link}'),
  see('Start rating'),
  press('Tab', 'Enter'),
  see('How good is the rewritten text?'),
  press('Enter'),
  see('One question is still open.'),
  press('2', '4', 'Enter'),
  see('1 done'),

  { do: 'network', up: false },
  press('5', 'Enter'),
  see('Your answer is kept in this browser'),
  { do: 'network', up: true },
  see('2 done'),

  // This time the page is closed while its answer waits.
  { do: 'network', up: false },
  press('1', 'Enter'),
  see('Your answer is kept in this browser'),
  visit('/sign-in'),
  { do: 'network', up: true },
  visit('{link}'),
  see('The answer that was waiting has been saved.'),
  see('3 done'),

  button('3 done'),
  see('Your latest answers'),
  press('Tab', 'Tab', 'Enter'),
  see('Changing an earlier answer'),
  press('3', 'Enter'),
  see('Skip'),
  button('Skip'),
  fill('Or in your own words', 'Enough for today'),
  press('Enter'),
]

/** Rating by keyboard alone, a change of mind, two losses of the server, a correction and a skip. Each answer is stored once. */
export const keyboardAndOffline: Step[] = [
  ...signIn,
  button('Open an example project'),
  link('Studies'),
  link('New study'),
  { do: 'check', label: 'Your own design' },
  button('Create the draft'),
  ...launch,
  fill('Names, one per line', 'Simulated'),
  button('Make their links'),
  { do: 'note-field', label: 'Link of Simulated', as: 'link' },
  { do: 'note-address', as: 'study' },
  { do: 'others', people: [rater] },
  visit('{study}'),
  link('Comments'),
  see('Enough for today'),
  link('Results'),
  { do: 'note-download', link: 'Ratings (CSV)', as: 'ratings' },
  { do: 'verify', check: checkScores },
]
