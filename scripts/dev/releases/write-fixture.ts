import fs from 'node:fs'
import path from 'node:path'
import { writeBackup } from '@/lib/db/backup/write-backup'
import manifest from '@/package.json'
import { runMainJob } from '../testing/main-job'
import { startServer } from '../testing/server'

const base = path.join(import.meta.dirname, 'fixtures', manifest.version)
const server = await startServer({ database: 'embedded' })
try {
  const { researcher, studyId, report } = await runMainJob(server)
  // A second study is left under way, with one link that has a screen to rate.
  const { id } = await researcher.upload('more', [
    { source: 'The bridge is closed.', output: 'Nobody can cross the bridge.' },
  ])
  const [raterToken] = (await researcher.launch(id, 1)).tokens
  const means = report.criteria.map(({ systems }) => systems[0].mean)
  fs.mkdirSync(path.dirname(base), { recursive: true })
  fs.rmSync(`${base}.backup.gz`, { force: true })
  await writeBackup(server.databaseUrl, `${base}.backup.gz`, server.secret)
  fs.writeFileSync(
    `${base}.json`,
    `${JSON.stringify({ studyId, ratings: report.sample.ratings, means, raterToken }, null, 2)}\n`,
  )
  console.log(`Wrote ${path.relative('.', base)}.backup.gz, and what it must give beside it.`)
} finally {
  await server.stop()
}
