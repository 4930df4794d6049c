import { Command, Help } from 'commander'
import { expect, it } from 'vitest'
import { addCommands } from './list'

async function programFor(...args: string[]) {
  const program = new Command('parapanel')
  await addCommands(program, args)
  return program
}
const loaded = (program: Command) => program.commands.filter((command) => command.options.length > 0)

it('loads only the command that is named', async () => {
  expect(loaded(await programFor('--help'))).toEqual([])
  expect(loaded(await programFor('score', 'mine')).map((command) => command.name())).toEqual(['score'])
  expect(loaded(await programFor('help', 'mine')).map((command) => command.name())).toEqual(['mine'])
})

it('lists each command with the name and the arguments that its own file gives it', async () => {
  const listed = await programFor()
  for (const [at, entry] of listed.commands.entries()) {
    const command = (await programFor(entry.name())).commands[at]
    expect(listed.createHelp().subcommandTerm(entry)).toBe(new Help().subcommandTerm(command))
  }
})
