import fs from 'node:fs'
import path from 'node:path'
import { Command } from 'commander'
import { ParaPanelError } from '@/inference/error'
import { backupName, dataOption, storedSecret } from '../serve/data-folder'

export const backupCommand = new Command('backup')
  .description('Write all accounts, texts, studies and ratings to one file. The server may be running.')
  .argument('[file]', 'the new file, or a folder to put it in', '.')
  .addOption(dataOption())
  .action(async (target: string, { data }: { data: string }) => {
    const { writeBackup } = await import('@/lib/db/backup/write-backup')
    const { withDatabase } = await import('../serve/with-database')
    const folder = path.resolve(data)
    if (!process.env.DATABASE_URL && !fs.existsSync(path.join(folder, 'database'))) {
      throw new ParaPanelError(
        'not-found',
        `There is no database in ${folder}. Name its folder with --data, or set DATABASE_URL.`,
      )
    }
    const file = fs.existsSync(target) && fs.statSync(target).isDirectory() ? path.join(target, backupName()) : target
    const secret = process.env.NEXTAUTH_SECRET ? undefined : storedSecret(folder)
    const { rows } = await withDatabase(folder, { join: true }, (url) => writeBackup(url, file, secret))
    console.log(`Wrote ${rows.toLocaleString('en')} rows to ${file}`)
  })
