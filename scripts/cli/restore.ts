import { Command } from 'commander'
import { restoreBackup } from '@/lib/db/backup/restore-backup'
import { dataOption, prepareDataFolder, remember } from '../serve/data-folder'
import { withOwnDatabase } from '../serve/with-database'

export const command = new Command('restore')
  .argument('<file>', 'a file written by `parapanel backup`')
  .addOption(dataOption())
  .action(async (file: string, { data }: { data: string }) => {
    const folder = prepareDataFolder(data)
    const { rows, createdAt, secret } = await withOwnDatabase(folder, (url) => restoreBackup(url, file))
    console.log(`Restored ${rows.toLocaleString('en')} rows from the backup of ${createdAt}.`)
    if (secret) remember(folder, 'secret', secret)
  })
