import { Command } from 'commander'
import { jsonOption } from './terminal/options'

const terminal = () => import('./terminal/run-models')

export const modelsCommand = new Command('models').description('list, fetch and remove models').exitOverride()

modelsCommand
  .command('list', { isDefault: true })
  .description('show the models on this machine, and those that ParaPanel uses by default')
  .addOption(jsonOption())
  .action(async (flags: { json?: boolean }) => (await terminal()).runListModels(flags))

modelsCommand
  .command('fetch')
  .description('download models, so that later runs need no network')
  .argument('<names...>', 'hub names, such as FacebookAI/roberta-base')
  .option('--dry-run', 'show the size, and download nothing')
  .option('-y, --yes', 'do not ask before a large download')
  .action(async (names: string[], flags: { dryRun?: boolean; yes?: boolean }) =>
    (await terminal()).runFetchModels(names, flags),
  )

modelsCommand
  .command('remove')
  .description('delete downloaded models')
  .argument('<names...>', 'hub names')
  .action(async (names: string[]) => (await terminal()).runRemoveModels(names))
