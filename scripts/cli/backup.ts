import fs from 'node:fs'
import path from 'node:path'
import { Command } from 'commander'
import { writeBackup } from '@/lib/db/backup/write-backup'
import { runningEmbeddedUrl } from '@/lib/db/embedded/open-embedded'
import { backupName, dataOption, recall } from '../serve/data-folder'
import { withDatabase } from '../serve/with-database'

export const command = new Command('backup')
  .argument('[file]', 'the new file, or a folder to put it in', '.')
  .addOption(dataOption())
  .action(async (target: string, { data }: { data: string }) => {
    const folder = path.resolve(data)
    const file = fs.existsSync(target) && fs.statSync(target).isDirectory() ? path.join(target, backupName()) : target
    const secret = process.env.NEXTAUTH_SECRET ? undefined : recall(folder, 'secret')
    const running = await runningEmbeddedUrl(folder)
    const { rows } = await withDatabase(folder, (url) =>
      writeBackup(running ? { databaseUrl: url, dataFolder: folder } : url, file, secret),
    )
    console.log(`Wrote ${rows.toLocaleString('en')} rows to ${file}`)
  })
