import path from 'node:path'
import { Command } from 'commander'
import { disconnect } from '@/lib/db/client'
import { requireCurrentSchema } from '@/lib/db/migrate'
import { createResetLink } from '@/lib/projects/create-reset-link'
import { dataOption, recall } from '../serve/data-folder'
import { withDatabase } from '../serve/with-database'

export const command = new Command('reset-password')
  .argument('<email>', 'the address of their account')
  .option('--account <id>', 'which account, if several have the address')
  .addOption(dataOption())
  .action(async (email: string, { data, account }: { data: string; account?: string }) => {
    const folder = path.resolve(data)
    process.env.PUBLIC_URL ||= recall(folder, 'address') ?? ''
    const { link } = await withDatabase(folder, async (url) => {
      await requireCurrentSchema(url)
      process.env.DATABASE_URL = url
      return createResetLink('command line', { email, userId: account }).finally(disconnect)
    })
    console.log(link)
  })
