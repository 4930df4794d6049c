import { Command } from 'commander'
import { coverage } from '@/lib/analysis/testing/coverage'
import { wholeNumber } from '../../cli/terminal/options'
import { print } from '../../cli/terminal/output'
import { formatTable } from '../../cli/terminal/table'

const worlds: Record<string, number[]> = {
  'one system': [0],
  'five systems': [-0.4, -0.15, 0, 0.2, 0.35],
  'three equal systems': [0, 0, 0],
}

const flags = new Command('coverage')
  .description('how often the 95% intervals hold the truth, and the tests reject a true null, in simulated studies')
  .option('--studies <n>', 'studies per world', wholeNumber(1), 1000)
  .option('--sources <n>', 'sources per study', wholeNumber(2), 100)
  .option('--resamples <n>', 'resamples per study', wholeNumber(1), 1000)
  .option('--seed <n>', 'the seed', wholeNumber(0), 1)
  .parse()
  .opts<{ studies: number; sources: number; resamples: number; seed: number }>()

for (const [name, systems] of Object.entries(worlds)) {
  const { covered, rejected } = coverage({ sources: flags.sources, systems }, { ...flags, truthSources: 100_000 })
  // Equal systems have no true order, so there is no truth for a system-level correlation to cover.
  const ordered = new Set(systems).size === systems.length
  const rows = [
    ...[...covered]
      .filter(([statistic]) => ordered || !statistic.startsWith('system:'))
      .map(([statistic, share]) => ({ statistic, share, what: 'covered' })),
    ...[...rejected].map(([statistic, share]) => ({ statistic, share, what: 'rejected' })),
  ]
  const table = formatTable(rows, [
    { header: name, value: ({ statistic }) => statistic },
    { header: '', value: ({ what }) => what },
    { header: '%', value: ({ share }) => 100 * share, digits: 1 },
  ])
  await print(`${table}\n`)
}
