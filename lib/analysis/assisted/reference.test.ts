import { readFileSync } from 'node:fs'
import { gunzipSync } from 'node:zlib'
import { describe, expect, it } from 'vitest'
import { lacks, sharedPath } from '@/scripts/dev/testing/needs'
import { readScores } from '../../ratings/files/read-scores'
import { ratingsOf, reportOf } from '../testing/files'

describe.skipIf(await lacks('shared'))('against ppi-python on SummEval', () => {
  it.each([
    ['one system', /^\d+,M0,coherence,/],
    ['all sixteen', /^\d+,\w+,coherence,/],
  ])('agrees on the mean and its interval with %s rated', async (_, wanted) => {
    const reference = JSON.parse(readFileSync(sharedPath('reference/judgements.json'), 'utf8'))['summeval.csv.gz']
    const [header, ...lines] = String(gunzipSync(readFileSync(sharedPath('data/ratings/summeval.csv.gz')))).split(
      /\r?\n/,
    )
    const evaluation = await ratingsOf([header, ...lines.filter((line) => wanted.test(line) && parseInt(line) <= 30)])
    const scores = await readScores(sharedPath('data/ratings/summeval-scores.csv.gz'), evaluation)
    const report = reportOf({ ...evaluation, ...scores }, { assist: ['gpt-4o_coherence'] })
    const { mean, assisted } = report.criteria[0].systems.find(({ system }) => system === 'M0')
    expect(mean).toBeCloseTo(reference['mean of the rated'], 6)
    expect(Math.abs(assisted.mean - reference.mean)).toBeLessThan(0.02)
    // Student's quantile and n - 1 widen each side by 0.014.
    expect(Math.abs(assisted.ci[0] - reference.ci[0])).toBeLessThan(0.035)
    expect(Math.abs(assisted.ci[1] - reference.ci[1])).toBeLessThan(0.035)
    expect(report.assistance.doubtful).toBe(false)
  })
})
