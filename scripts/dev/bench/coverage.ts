import { Command } from 'commander'
import { coverage } from '@/lib/analysis/testing/coverage'
import { kindsCoverage } from '@/lib/analysis/testing/kinds-coverage'
import type { KindsWorld } from '@/lib/analysis/testing/simulate-kinds'
import { wholeNumber } from '../../cli/terminal/options'
import { print } from '../../cli/terminal/output'
import { formatTable } from '../../cli/terminal/table'

const worlds: Record<string, number[]> = {
  'one system': [0],
  'five systems': [-0.4, -0.15, 0, 0.2, 0.35],
  'three equal systems': [0, 0, 0],
}

const kindsWorlds: Record<string, Omit<KindsWorld, 'sources'>> = {
  'four systems': { systems: [-0.4, 0, 0.2, 0.5], meetings: 'all' },
  'three equal systems': { systems: [0, 0, 0], meetings: 'all' },
  'three equal systems against a baseline': { systems: [-0.6, 0, 0, 0], meetings: 'baseline' },
  'one pair a source, of six systems': { systems: [-0.6, -0.3, 0, 0, 0, 0.6], meetings: 'one' },
}

const flags = new Command('coverage')
  .description('how often the 95% intervals hold the truth, and the tests reject a true null, in simulated studies')
  .option('--studies <n>', 'studies per world', wholeNumber(1), 1000)
  .option('--sources <n>', 'sources per study', wholeNumber(2), 100)
  .option('--resamples <n>', 'resamples per study', wholeNumber(1), 1000)
  .option('--seed <n>', 'the seed', wholeNumber(0), 1)
  .option('--kinds', 'comparisons, categories and error spans in place of scales')
  .parse()
  .opts<{ studies: number; sources: number; resamples: number; seed: number; kinds?: boolean }>()

async function show(name: string, { covered, rejected }: ReturnType<typeof coverage>, ordered = true): Promise<void> {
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

const { sources } = flags
if (flags.kinds) {
  for (const [name, world] of Object.entries(kindsWorlds))
    await show(name, kindsCoverage({ sources, ...world }, { ...flags, truthSources: 20_000 }))
} else {
  for (const [name, systems] of Object.entries(worlds)) {
    // Equal systems have no true order, so there is no truth for a system-level correlation to cover.
    const ordered = new Set(systems).size === systems.length
    await show(name, coverage({ sources, systems }, { ...flags, truthSources: 100_000 }), ordered)
  }
}
