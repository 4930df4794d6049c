import { afterAll, expect, test } from 'vitest'
import { useTestDatabase } from '@/scripts/dev/testing/database'
import { analyze } from '../analysis/analyze'
import { scaleResults } from '../analysis/report'
import { bytesOf, nearly } from '../analysis/testing/files'
import { extendStudy } from '../annotation/extend-study'
import { rows, setUpStudy, sourceNumber } from '../annotation/testing/set-up-study'
import { upload } from '../formats/testing/uploads'
import { readBundle } from '../ratings/bundle/read-bundle'
import { methodsParagraph } from '../reports/methods'
import { followStudy } from '../studies/follow-study'
import { getStudy } from '../studies/get-study'
import { compareWithEarlier } from './compare-with-earlier'
import { exportResults } from './export-results'
import { getResults } from './get-results'
import { planStudy } from './plan-study'
import { stopAnalysts } from './process/ask'

useTestDatabase()
afterAll(stopAnalysts)

/** Two simulated raters. The second gives the first one's rating plus `slip` of the source's number. */
async function rate(study, slip) {
  for (const name of ['First', 'Second']) {
    const rater = await study.rater(name)
    for (let step = await rater.next(); step.state === 'screen';) {
      const number = Number(sourceNumber(step.screen.source))
      step = await rater.answer(step.screen, 1 + ((number + (name === 'Second' ? slip(number) : 0)) % 5))
    }
  }
}

test('a main study is planned from its pilot, compared with it, and reports its extension everywhere', async () => {
  const design = { sample: { size: 16 }, ratersPerItem: 2 }
  const pilot = await setUpStudy(rows(40, 1), 'blank', design)
  const { actor, projectId } = pilot
  await rate(pilot, (number) => Math.floor(number / 5))
  expect(await compareWithEarlier(actor, pilot.key)).toMatchObject({ earlierId: null, agreement: [] })

  const draft = { projectId, studyId: (await followStudy(actor, pilot.key)).id }
  expect((await planStudy(actor, draft)).pilot).toMatchObject({ id: pilot.key.studyId })
  expect(await compareWithEarlier(actor, draft)).toMatchObject({ wording: [], agreement: [{ verdict: 'unrated' }] })

  const [criterion] = (await getStudy(actor, pilot.key)).design.criteria
  const criteria = [{ ...criterion, question: `${criterion.question} Ignore typos.` }]
  const main = await setUpStudy(pilot, 'blank', { ...design, criteria, follows: { study: pilot.key.studyId } })
  const slip = (number) => Number(number % 5 === 1)
  await rate(main, slip)
  const [before, after] = await Promise.all([pilot, main].map(({ key }) => getResults(actor, key)))
  const alpha = ({ criteria }) => ({
    value: criteria[0].agreement['alpha-ordinal'].value,
    ci: criteria[0].agreement['alpha-ordinal'].ci,
  })
  const { wording, agreement } = await compareWithEarlier(actor, main.key)
  expect(wording).toMatchObject([{ pieces: [{ change: 'same' }, { change: 'added', text: ' Ignore typos.' }] }])
  expect(agreement).toMatchObject([
    {
      reworded: true,
      verdict: 'higher',
      before: { agreement: alpha(before) },
      after: { agreement: alpha(after), sources: 16 },
    },
  ])
  expect(agreement[0].difference.value).toBeCloseTo(alpha(after).value - alpha(before).value)
  await expect(compareWithEarlier(actor, { ...main.key, earlierId: draft.studyId })).rejects.toMatchObject({
    code: 'not-found',
  })

  await extendStudy(actor, { ...main.key, sources: 4 })
  expect((await getResults(actor, main.key)).notices.map(({ kind }) => kind)).toEqual(
    expect.arrayContaining(['partial', 'extended']),
  )
  await rate(main, slip)
  const report = await getResults(actor, main.key)
  expect(report.sample.sources).toBe(20)
  expect(methodsParagraph(scaleResults(report))).toMatch(
    /followed an earlier study .* after 32 ratings .* from 16 to 20 sources/,
  )
  const zip = await bytesOf((await exportResults(actor, { ...main.key, file: 'bundle.zip' })).body)
  const { evaluation, options } = await readBundle(() => upload('bundle.zip', zip))
  expect(evaluation.units.filter(({ round }) => round === 2)).toHaveLength(4)
  expect(analyze(evaluation, options)).toEqual(nearly(report))
})
