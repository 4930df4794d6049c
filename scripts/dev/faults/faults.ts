import { Command } from 'commander'
import { ParaPanelError } from '@/core/error'
import { wholeNumber } from '../../cli/terminal/options'
import { print } from '../../cli/terminal/output'
import { inform } from '../../cli/terminal/progress'
import { formatTable } from '../../cli/terminal/table'
import { databaseOption } from '../testing/database-option'
import type { DatabaseKind } from '../testing/scratch-database'
import type { Interruptions } from './busy-researcher'
import { isUnharmed, type Outcome } from './busy-study'
import { fillDisk } from './fill-disk'
import { killProcesses } from './kill-processes'

async function run({
  database: kinds,
  kills,
  smallDisk,
}: {
  database: DatabaseKind[]
  kills: number
  smallDisk?: string
}): Promise<void> {
  const rows: (Outcome & Partial<Interruptions> & { database: string; fault: string })[] = []
  for (const database of kinds) {
    if (kills > 0) rows.push({ database, fault: `${kills} kills`, ...(await killProcesses(database, kills, inform)) })
    if (smallDisk) rows.push({ database, fault: 'full disk', ...(await fillDisk(database, smallDisk)) })
  }
  const headers = {
    database: 'database',
    fault: 'fault',
    acknowledged: 'answers acknowledged',
    failures: 'requests sent again',
    lost: 'lost',
    doubled: 'doubled',
    overfull: 'screens over k',
    batches: 'batches',
    brokenBatches: 'broken',
    imports: 'imports cut off',
    launches: 'launches',
    deletions: 'deletions',
    halfDone: 'half done',
    litter: 'litter',
  } as const
  const keys = Object.keys(headers) as (keyof typeof headers)[]
  await print(
    formatTable(
      rows,
      keys.map((key) => ({ header: headers[key], value: (row) => row[key] })),
    ),
  )
  if (!rows.every((row) => isUnharmed(row) && !row.halfDone && !row.litter)) process.exitCode = 1
}

const program = new Command('npm run faults --')
  .description('Breaks a server of its own while simulated raters submit and a batch runs, and checks what is stored.')
  .addOption(databaseOption())
  .option('--kills <n>', 'how often to kill a process', wholeNumber(0), 20)
  .option('--small-disk <dir>', 'also fill this file system, which should have about 300 MB')
  .action(run)

await program.parseAsync().catch((error) => {
  if (!(error instanceof ParaPanelError)) throw error
  program.error(error.message, { exitCode: 2 })
})
