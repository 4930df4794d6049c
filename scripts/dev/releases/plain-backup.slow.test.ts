import fs from 'node:fs'
import path from 'node:path'
import { describe, expect, it, onTestFinished } from 'vitest'
import type { Report } from '@/lib/analysis/report'
import { lacks } from '../testing/needs'
import { Researcher } from '../testing/researcher'
import { runCommand } from '../testing/run-command'
import { scratchDatabase, scratchDataFolder } from '../testing/scratch-database'
import { startServer } from '../testing/server'
import { SimulatedRater } from '../testing/simulated-rater'

const folder = path.join(import.meta.dirname, 'fixtures')
const version = '0.1.0'
const noPostgres = await lacks('postgres')

describe('a backup of release 1 with the sentence protocol and a link that was never opened', () => {
  const expected = JSON.parse(fs.readFileSync(path.join(folder, `${version}.json`), 'utf8'))

  for (const database of ['embedded', 'postgres'] as const) {
    it.skipIf(database === 'postgres' && noPostgres)(
      `opens on ${database}, with its account, ratings and links`,
      async () => {
        const dataFolder = await scratchDataFolder()
        onTestFinished(() => fs.rmSync(dataFolder, { recursive: true }))
        const postgres = database === 'postgres' ? await scratchDatabase('postgres') : undefined
        if (postgres) onTestFinished(postgres.drop)
        const env = { DATABASE_URL: postgres?.url ?? '' }
        const restore = ['restore', path.join(folder, `${version}.backup.gz`), '--data', dataFolder]
        expect(await runCommand(restore, env)).toMatchObject({ status: 0, stderr: '' })

        const server = await startServer({ database, dataFolder, env, args: ['--no-worker'] })
        onTestFinished(server.stop)
        const report = await (await Researcher.signIn(server.url)).call<Report>(`/studies/${expected.studyId}/results`)
        expect(report.sample.ratings).toBe(expected.ratings)
        expect(report.criteria.map(({ systems }) => systems[0].mean)).toEqual(
          expected.means.map((mean: number) => expect.closeTo(mean, 9)),
        )
        const rater = await new SimulatedRater(server.url, expected.raterToken).begin()
        await rater.rate()
        expect(rater.acknowledged).toHaveLength(1)
      },
    )
  }
})
