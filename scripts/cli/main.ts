import { Command, CommanderError } from 'commander'
import { ParaPanelError } from '@/core/error'
import { commands } from './list'

const program = new Command('parapanel')
  .description('Generate, mine and score paraphrases, have people rate them blind, and analyse the ratings.')
  .exitOverride()
for (const command of commands) program.addCommand(command.exitOverride())

try {
  await program.parseAsync()
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2
  } else if (error instanceof ParaPanelError) {
    console.error(`parapanel: ${error.message}`)
    process.exitCode = 2
  } else {
    throw error
  }
}
