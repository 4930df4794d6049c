import { afterAll, expect, test } from 'vitest'
import { useTestDatabase } from '@/scripts/dev/testing/database'
import { newWorkspace } from '../corpora/testing/workspace'
import { getResults } from '../results/get-results'
import { stopAnalysts } from '../results/process/ask'
import { launchLeanExample, rateLeanExample } from './lean-example'

useTestDatabase()
afterAll(stopAnalysts)

test('the lean example stops halfway, and its judge helps without passing on its bias', async () => {
  const { actor, projectId } = await newWorkspace()
  const study = await launchLeanExample(actor, projectId)
  await rateLeanExample(actor, study)
  const { rounds, assistance, criteria, notices } = await getResults(actor, { ...study, resamples: 0 })
  expect(rounds).toMatchObject({ planned: 4, finished: 2, allSettled: true })
  expect(assistance).toMatchObject({ named: 'before-launch', doubtful: false })
  expect(assistance.criteria[0].worth).toBeGreaterThan(1.5 * assistance.criteria[0].ratings)
  const { ci } = criteria[0].systems.find(({ system }) => system === 'bold').assisted
  expect([ci[0] < 3.3, ci[1] > 3.3, ci[1] < 4]).toEqual([true, true, true])
  expect(notices.map(({ kind }) => kind)).toEqual(['simulated', 'note'])
})
