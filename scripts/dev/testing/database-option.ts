import { Option } from 'commander'

export const databaseOption = (): Option =>
  new Option('--database <kinds...>', 'the kinds of database to run on')
    .choices(['embedded', 'postgres'])
    .default(['embedded', 'postgres'])
