import { Command, CommanderError } from 'commander'
import { ParaPanelError } from '@/core/error'
import { addCommands } from './list'

const program = new Command('parapanel')
  .description('Generate, mine and score paraphrases, have people rate them blind, and analyse the ratings.')
  .exitOverride()

try {
  await addCommands(program, process.argv.slice(2))
  await program.parseAsync()
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2
  } else if (error instanceof ParaPanelError) {
    console.error(`parapanel: ${error.commandMessage}`)
    process.exitCode = 2
  } else {
    throw error
  }
}
