import { parse } from 'csv-parse/browser/esm/sync'
import type { Memory, Opinion, Step } from '../steps'
import { byPair, cohenKappa, fleissKappa, type ExportedRating } from './kappa-by-hand'
import { button, fill, launch, link, mustEqual, owner, see, visit } from './shared-steps'

const RATERS = [1, 2, 3, 4]
const CRITERIA = ['relevancy', 'diversity', 'coherence']

/** Simulated raters who mostly agree: a score follows from the text's length, and each strays now and then. */
const opinionOf =
  (rater: number): Opinion =>
  (text, question) =>
    1 + ((text.length + question + (text.length % 7 === rater ? 1 : 0)) % 5)

function checkKappas(memory: Memory): void {
  const rows = parse<Record<keyof ExportedRating, string>>(memory.ratings, { columns: true, bom: true })
  const ratings = rows.map((row) => ({ ...row, score: Number(row.score) }))
  const pairs = CRITERIA.map((name) => byPair(ratings.filter(({ criterion }) => criterion === name)))
  mustEqual([...new Set(pairs.flat().map((scores) => scores.size))], [3], 'Raters per pair')
  const rounded = (values: (number | string)[]): string[] => values.map((value) => Number(value).toFixed(6))
  mustEqual(rounded(JSON.parse(memory.fleiss)), rounded(pairs.map(fleissKappa)), 'Fleiss’ kappa on the page')
  mustEqual(rounded(JSON.parse(memory.cohen)), rounded(pairs.map(cohenKappa)), 'Cohen’s kappa on the page')
  mustEqual(
    rounded(
      JSON.parse(memory.report).criteria.map(
        ({ agreement }: { agreement: { fleiss: { value: number } } }) => agreement.fleiss.value,
      ),
    ),
    rounded(pairs.map(fleissKappa)),
    'Fleiss’ kappa in the report',
  )
}

/** From the first run to the exported report, with the first paper's protocol. `afterImport` answers the file's warnings. */
export const mainJob = ({
  setupLink,
  file,
  afterImport = [],
}: {
  setupLink: string
  file: string
  afterImport?: Step[]
}): Step[] => [
  visit(setupLink),
  fill('Name', owner.name),
  fill('Email', owner.email),
  fill('Password', owner.password),
  button('Create the account'),
  button('New project'),
  fill('Name', 'Main job'),
  button('Create the project'),

  link('Data'),
  link('Upload a file'),
  { do: 'upload', label: 'File', file },
  button('Import'),
  ...afterImport,
  link('Create a study'),
  button('Create the draft'),
  link('Change the design'),
  fill('Sources', '0'),
  button('Save the design'),
  see('Use 1 or more.'),
  fill('Sources', '5'),
  button('Save the design'),
  see('needs at least 3 raters'),
  link('Preview'),
  button('Start rating'),
  see('How well does this text read'),
  link('Back to the study'),
  ...launch,

  see('These links work only on this machine'),
  fill('Names, one per line', RATERS.map((rater) => `Simulated ${rater}`).join('\n')),
  button('Make their links'),
  ...RATERS.map((rater): Step => ({ do: 'note-field', label: `Link of Simulated ${rater}`, as: `link${rater}` })),
  { do: 'note-address', as: 'study' },
  {
    do: 'others',
    people: RATERS.map((rater) => [
      visit(`{link${rater}}`),
      button('Start rating'),
      { do: 'rate', opinion: opinionOf(rater) },
    ]),
  },

  visit('{study}'),
  link('Progress'),
  see('Every screen has its 3 ratings.'),
  link('See the results'),
  see('BLEU'),
  { do: 'note-row', header: 'Fleiss’ kappa', as: 'fleiss' },
  { do: 'note-row', header: 'Cohen’s kappa', as: 'cohen' },
  { do: 'note-download', link: 'Ratings (CSV)', as: 'ratings' },
  link('Export'),
  { do: 'note-download', link: 'Agreement report (JSON)', as: 'report' },
  { do: 'verify', check: checkKappas },
]
