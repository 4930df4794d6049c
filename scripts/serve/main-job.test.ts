import { expect, onTestFinished, test } from 'vitest'
import { auditRatings } from '../dev/testing/audit-ratings'
import { runMainJob } from '../dev/testing/main-job'
import { startServer } from '../dev/testing/server'

test('a new server goes from an upload through scores and ratings to results', async () => {
  const server = await startServer({ database: 'embedded' })
  onTestFinished(server.stop)
  const { report, answers } = await runMainJob(server)

  expect(await auditRatings(server.databaseUrl, answers)).toEqual({ stored: 30, lost: 0, doubled: 0, overfull: 0 })
  expect(report.metrics).toContainEqual(expect.objectContaining({ name: 'self-bleu', n: 10 }))
  expect(report.criteria.map(({ criterion }) => criterion)).toEqual(['ld', 'cs', 'oq'])
  for (const { criterion, systems } of report.criteria) {
    const sum = answers.reduce((total, { answers: [given] }) => total + given[criterion], 0)
    expect(systems).toMatchObject([{ n: 10, mean: expect.closeTo(sum / 30, 9) }])
  }
})
