import path from 'node:path'
import { Command } from 'commander'
import { dataOption, recall } from '../serve/data-folder'

export const resetPasswordCommand = new Command('reset-password')
  .description('Print a one-time link with which someone sets a new password. The server may be running.')
  .argument('<email>', 'the address of their account')
  .addOption(dataOption())
  .action(async (email: string, { data }: { data: string }) => {
    const { disconnect } = await import('@/lib/db/client')
    const { requireCurrentSchema } = await import('@/lib/db/migrate')
    const { createResetLink } = await import('@/lib/projects/create-reset-link')
    const { withDatabase } = await import('../serve/with-database')
    const folder = path.resolve(data)
    process.env.PUBLIC_URL ||= recall(folder, 'address') ?? ''
    const { link } = await withDatabase(folder, async (url) => {
      await requireCurrentSchema(url)
      process.env.DATABASE_URL = url
      return createResetLink('command line', { email }).finally(disconnect)
    })
    console.log(link)
  })
