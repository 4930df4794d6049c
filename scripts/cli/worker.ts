import { Command } from 'commander'
import { ParaPanelError } from '@/core/error'
import { work } from '../serve/work'
import { deviceOption } from './terminal/options'

export const command = new Command('worker')
  .addOption(deviceOption())
  .action(async ({ device }: { device: string }) => {
    if (!process.env.DATABASE_URL) {
      throw new ParaPanelError('invalid', 'Set DATABASE_URL to the Postgres database that `parapanel serve` uses.')
    }
    await work(device)
  })
