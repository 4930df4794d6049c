import { randomUUID } from 'node:crypto'
import { afterAll, expect, it } from 'vitest'
import { useTestDatabase } from '@/scripts/dev/testing/database'
import { analyze } from '../analysis/analyze'
import { bytesOf, nearly } from '../analysis/testing/files'
import { addRaters } from '../annotation/add-raters'
import { beginRating } from '../annotation/begin-rating'
import { submitScreen } from '../annotation/submit-screen'
import { workspace } from '../batches/testing/batches'
import { upload } from '../formats/testing/uploads'
import { readBundle } from '../ratings/bundle/read-bundle'
import { launchStudy } from '../studies/launch-study'
import { createStudy } from '../studies/save-study'
import { exportResults } from './export-results'
import { getResults } from './get-results'
import { listRatedTexts } from './list-rated-texts'
import { stopAnalysts } from './process/ask'

useTestDatabase()
afterAll(stopAnalysts)

// On source 0 all systems write the same, and on source 1 A and B do. Otherwise A is the longest and C the shortest.
const rows = [0, 1, 2, 3].flatMap((item) =>
  ['A', 'B', 'C'].map((system, at) => {
    const words = item === 0 || (item === 1 && at === 1) ? 2 : 2 - at
    return `${item},${system},The cart number ${item} stood there,🛒 ${item} stood${' still'.repeat(words)}`
  }),
)
const named = (name: string) => ({ name, label: name, question: `${name}?` })
const criteria = [
  { ...named('better'), kind: 'comparison' },
  { ...named('kept'), kind: 'category', choices: [{ label: 'yes' }, { label: 'no' }] },
  { ...named('errors'), kind: 'spans', onlyIf: { criterion: 'kept', labels: ['no'] } },
  { ...named('mended'), kind: 'text', correction: true },
]

it('a live study of every kind has true counts, ties for shared texts, and a bundle that reproduces it', async () => {
  const { actor, where } = await workspace(['item,system,source,output', ...rows].join('\n'), 'pairs.csv')
  const design = { criteria, ratersPerItem: 2, practice: [], practiceToPass: 0, checkEvery: null, repeatEvery: null }
  const { id } = await createStudy(actor, { ...where, protocol: 'sentence', design })
  const key = { projectId: where.projectId, studyId: id }
  await launchStudy(actor, key)
  expect((await getResults(actor, key)).criteria.map(({ systems }) => systems)).toEqual([[], [], [], []])

  for (const { link } of (await addRaters(actor, { ...key, names: ['Secret One', 'Secret Two'] })).items) {
    const token = link!.split('/').at(-1)!
    let step = await beginRating(token, { consent: true })
    while (step.state === 'screen') {
      const { outputs } = step.screen
      const answers = outputs.map((output) => {
        if (outputs.length > 1) return { better: 1 + outputs.filter(({ length }) => length > output.length).length }
        const mended = output.replace('🛒', 'Cart')
        if (output.includes('still')) return { kept: ['yes'], mended }
        return { kept: ['no'], errors: [{ side: 'output', start: 0, end: 1, severity: 'major' }], mended }
      })
      step = (await submitScreen(token, { screenId: step.screen.id, key: randomUUID(), answers, activeMs: 1 })).next
    }
  }

  const report = await getResults(actor, { ...key, resamples: 20 })
  expect(report.criteria).toMatchObject([
    {
      sample: { ratings: 14, unshownTies: 8 },
      systems: [
        { system: 'A', wins: 10, ties: 6, losses: 0 },
        { system: 'B', wins: 6, ties: 6, losses: 4 },
        { system: 'C', wins: 0, ties: 4, losses: 12 },
      ],
      agreement: { percent: { value: 1, n: 7 } },
      firstChosen: { n: 14 },
    },
    { systems: [{ n: 4 }, { n: 4 }, { n: 4, shares: { no: { value: 0.75 } } }] },
    { systems: [{ system: 'C', mean: 5, n: 3 }], errors: { agreement: { overlap: { value: 1 } } } },
    { kind: 'correction', systems: [{ system: 'A', mean: 20 }, {}, {}] },
  ])
  expect(report.notices).toContainEqual({
    kind: 'note',
    text: expect.stringMatching(/^errors was asked only.* 3 texts/),
  })
  const texts = await listRatedTexts(actor, { ...key, criterion: 'better', system: 'C', labels: ['tied'] })
  expect(texts.items.map(({ item }) => item)).toEqual(['0'])
  expect(JSON.stringify([report, await listRatedTexts(actor, key)])).not.toContain('Secret')

  const zip = await bytesOf((await exportResults(actor, { ...key, resamples: 20, file: 'bundle.zip' })).body)
  const bundle = (await readBundle(() => upload('bundle.zip', zip)))!
  expect(analyze(bundle.evaluation, bundle.options)).toEqual(nearly(report))
})
