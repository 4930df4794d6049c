import { Command, Option } from 'commander'
import { dataOption } from '../serve/data-folder'
import { serve } from '../serve/serve'
import { deviceOption } from './terminal/options'

export const command = new Command('serve')
  .addOption(new Option('--port <number>', 'the port to listen on').env('PORT').default('3000', '3000'))
  .option('--host <address>', 'the address to listen on; 0.0.0.0 lets other machines in', '127.0.0.1')
  .addOption(dataOption())
  .addOption(deviceOption())
  .option('--no-worker', 'leave batches to `parapanel worker` on other machines')
  .action(serve)
