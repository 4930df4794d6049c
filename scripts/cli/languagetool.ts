import { Command } from 'commander'
import { commaList, wholeNumber } from './terminal/options'

export const languagetoolCommand = new Command('languagetool')
  .description('fetch and start a local LanguageTool server for the grammar metric (needs Java 17 and Maven)')
  .option('--port <n>', 'the port to listen on', wholeNumber(1), 8081)
  .option('--languages <a,b>', 'languages besides English and German, such as fr,nl', commaList, [])
  .action(async ({ port, languages }: { port: number; languages: string[] }) => {
    const { runLanguageTool } = await import('./terminal/run-languagetool')
    await runLanguageTool(port, languages)
  })
