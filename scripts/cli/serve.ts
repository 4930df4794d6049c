import { Command, Option } from 'commander'
import { dataOption } from '../serve/data-folder'
import type { ServeOptions } from '../serve/serve'
import { deviceOption } from './terminal/options'

export const serveCommand = new Command('serve')
  .description('Run the platform: the database, the web server and a worker.')
  .addOption(new Option('--port <number>', 'the port to listen on').env('PORT').default('3000', '3000'))
  .option('--host <address>', 'the address to listen on; 0.0.0.0 lets other machines in', '127.0.0.1')
  .addOption(dataOption())
  .addOption(deviceOption())
  .option('--no-worker', 'leave batches to `parapanel worker` on other machines')
  .action(async (options: ServeOptions) => {
    const { serve } = await import('../serve/serve')
    await serve(options)
  })
