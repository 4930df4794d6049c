import { Command } from 'commander'
import { jsonOption } from './terminal/options'

export const generatorsCommand = new Command('generators')
  .description("list the generators, or one generator's options")
  .argument('[name]', 'a generator')
  .addOption(jsonOption())
  .action(async (name: string | undefined, flags: { json?: boolean }) => {
    const { describeGenerators } = await import('./terminal/describe-generators')
    await describeGenerators(name, flags)
  })
