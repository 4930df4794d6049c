import { Command } from 'commander'

interface ListedCommand {
  name: string
  /** What follows the name in `parapanel --help`. */
  takes: string
  description: string
  /** The file with the command's flags and its work. */
  load(): Promise<{ command: Command }>
}

const commands: ListedCommand[] = [
  {
    name: 'analyze',
    takes: '[options] <ratings>',
    description: 'agreement, system means, tests and correlations from a file of ratings',
    load: () => import('./analyze'),
  },
  {
    name: 'backup',
    takes: '[options] [file]',
    description: 'Write all accounts, texts, studies and ratings to one file. The server may be running.',
    load: () => import('./backup'),
  },
  {
    name: 'check-order',
    takes: '[options] <texts...>',
    description: 'measure how well the model behind COH tells true from swapped sentences in your texts',
    load: () => import('./check-order'),
  },
  {
    name: 'doctor',
    takes: '[options]',
    description: 'say which devices can run models, and why the others cannot',
    load: () => import('./doctor'),
  },
  {
    name: 'fit-order',
    takes: '[options] <texts...>',
    description: 'fit a sentence-order head on your own texts, for COH, COH-p and reordering',
    load: () => import('./fit-order'),
  },
  {
    name: 'generate',
    takes: '[options] <texts>',
    description: 'paraphrase texts',
    load: () => import('./generate'),
  },
  {
    name: 'generators',
    takes: '[options] [name]',
    description: "list the generators, or one generator's options",
    load: () => import('./generators'),
  },
  {
    name: 'languagetool',
    takes: '[options]',
    description: 'fetch and start a local LanguageTool server for the grammar metric (needs Java 17 and Maven)',
    load: () => import('./languagetool'),
  },
  {
    name: 'metrics',
    takes: '[options]',
    description: 'list the automatic metrics, with their options under --json',
    load: () => import('./metrics'),
  },
  {
    name: 'mine',
    takes: '[options] <texts>',
    description: 'find paraphrase pairs among the sentences of a corpus',
    load: () => import('./mine'),
  },
  {
    name: 'models',
    takes: '',
    description: 'list, fetch and remove models',
    load: () => import('./models'),
  },
  {
    name: 'prepare-corpg',
    takes: '[options] <texts...>',
    description: "build CoRPG's training data from articles, or from ready-made pairs of sentences",
    load: () => import('./prepare-corpg'),
  },
  {
    name: 'reset-password',
    takes: '[options] <email>',
    description: 'Print a one-time link with which someone sets a new password. The server may be running.',
    load: () => import('./reset-password'),
  },
  {
    name: 'restore',
    takes: '[options] <file>',
    description: 'Load a backup into a new data folder, or into the empty database of DATABASE_URL.',
    load: () => import('./restore'),
  },
  {
    name: 'score',
    takes: '[options] <pairs...>',
    description: 'score pairs of a source and an output with automatic metrics',
    load: () => import('./score'),
  },
  {
    name: 'serve',
    takes: '[options]',
    description: 'Run the platform: the database, the web server and a worker.',
    load: () => import('./serve'),
  },
  {
    name: 'train-corpg',
    takes: '[options] <data>',
    description: 'train CoRPG or a sentence paraphraser with PyTorch; the same command resumes',
    load: () => import('./train-corpg'),
  },
  {
    name: 'worker',
    takes: '[options]',
    description: 'Run one more worker for batches, on the Postgres server of DATABASE_URL.',
    load: () => import('./worker'),
  },
]

/**
 * Adds every command to the program, but loads only the one that the arguments name. The others are there by name, for
 * the help and for suggestions after a typing error, so no command waits for the libraries of another.
 */
export async function addCommands(program: Command, args: string[]): Promise<void> {
  const [first, second] = args.filter((arg) => !arg.startsWith('-'))
  const wanted = first === 'help' ? second : first
  for (const { name, description, load } of commands) {
    const command = name === wanted ? (await load()).command : new Command(name)
    program.addCommand(command.description(description).exitOverride())
  }
  const terms = new Map(commands.map(({ name, takes }) => [name, `${name} ${takes}`.trim()]))
  program.configureHelp({ subcommandTerm: (command) => terms.get(command.name()) ?? 'help [command]' })
}
