import { Command } from 'commander'
import { ParaPanelError } from '@/core/error'
import { deviceOption } from './terminal/options'

export const workerCommand = new Command('worker')
  .description('Run one more worker for batches, on the Postgres server of DATABASE_URL.')
  .addOption(deviceOption())
  .action(async ({ device }: { device: string }) => {
    if (!process.env.DATABASE_URL) {
      throw new ParaPanelError('invalid', 'Set DATABASE_URL to the Postgres database that `parapanel serve` uses.')
    }
    const { work } = await import('../serve/work')
    await work(device)
  })
