import { Command } from 'commander'
import { dataOption, prepareDataFolder, remember } from '../serve/data-folder'

export const restoreCommand = new Command('restore')
  .description('Load a backup into a new data folder, or into the empty database of DATABASE_URL.')
  .argument('<file>', 'a file written by `parapanel backup`')
  .addOption(dataOption())
  .action(async (file: string, { data }: { data: string }) => {
    const { restoreBackup } = await import('@/lib/db/backup/restore-backup')
    const { withOwnDatabase } = await import('../serve/with-database')
    const folder = prepareDataFolder(data)
    const { rows, createdAt, secret } = await withOwnDatabase(folder, (url) => restoreBackup(url, file))
    console.log(`Restored ${rows.toLocaleString('en')} rows from the backup of ${createdAt}.`)
    if (secret) remember(folder, 'secret', secret)
  })
