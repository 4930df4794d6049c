import { Command } from 'commander'
import { replayer } from '@/lib/analysis/testing/replay'
import { simulate } from '@/lib/analysis/testing/simulate'
import { playRounds } from '@/lib/analysis/testing/simulate-rounds'
import { LEAN_SHARE } from '@/lib/studies/saving-fields'
import { wholeNumber } from '../../cli/terminal/options'
import { print } from '../../cli/terminal/output'
import { formatTable } from '../../cli/terminal/table'

const worlds: Record<string, number[]> = {
  'two equal systems': [0, 0],
  'four equal systems': [0, 0, 0, 0],
  'two equal, one better, one worse': [-0.8, 0, 0, 0.8],
  'two systems, 0.3 apart': [0, 0.3],
  'two systems, 0.5 apart': [0, 0.5],
  'four systems, each 0.5 apart': [-1, -0.5, 0, 0.5],
}

const {
  studies,
  budget,
  rounds: count,
} = new Command('rounds')
  .description('how often planned rounds call equal systems different, and what they save, in simulated studies')
  .option('--studies <n>', 'studies per world', wholeNumber(1), 2000)
  .option('--budget <n>', 'planned ratings per system', wholeNumber(30), 260)
  .option('--rounds <n>', 'planned rounds', wholeNumber(2), 4)
  .parse()
  .opts<{ studies: number; budget: number; rounds: number }>()

const rows = Object.entries(worlds).map(([name, systems]) => {
  const replay = replayer({ ...simulate({ sources: 50_000, systems }, 'rounds'), metrics: [] })
  const levelOf = (system: string) => systems[Number(system.slice(1)) - 1]
  const tally = { name, erred: 0, saved: 0, real: 0, found: 0 }
  for (let seed = 1; seed <= studies; seed++) {
    const design = { ratersPerItem: 3, lean: { share: LEAN_SHARE }, rounds: { count } }
    const { comparisons, savedRatings, plannedRatings } = playRounds(
      replay({ design, budget, pool: budget, seed }),
    ).rounds
    const real = comparisons.filter(({ a, b }) => levelOf(a) !== levelOf(b))
    tally.erred += Number(comparisons.some((each) => each.settledIn !== null && !real.includes(each)))
    tally.saved += savedRatings / plannedRatings
    tally.real += real.length
    tally.found += real.filter(({ settledIn }) => settledIn !== null).length
  }
  return tally
})
await print(
  formatTable(rows, [
    { header: 'world', value: ({ name }) => name },
    { header: '% of studies with a false difference', value: ({ erred }) => (100 * erred) / studies, digits: 1 },
    {
      header: '% of real differences found',
      value: ({ found, real }) => (real ? (100 * found) / real : null),
      digits: 1,
    },
    { header: '% of ratings saved', value: ({ saved }) => (100 * saved) / studies, digits: 1 },
  ]),
)
