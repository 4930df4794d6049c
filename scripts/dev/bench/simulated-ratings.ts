import { mkdir, writeFile } from 'node:fs/promises'
import path from 'node:path'
import { Command } from 'commander'
import { simulate } from '@/lib/analysis/testing/simulate'
import { streamCsv } from '@/lib/formats/write-csv'
import { ratingRows } from '@/lib/ratings/files/rating-rows'
import { wholeNumber } from '../../cli/terminal/options'

const SYSTEMS = [-0.4, -0.15, 0, 0.2, 0.35]
const FILLER =
  'is made up, and is about as long as a sentence of news, so that it takes as much memory as a real one would.'

const command = new Command('simulated-ratings')
  .description('write ratings.csv and scores.csv with simulated ratings, 15 for each source')
  .argument('<folder>')
  .option('--sources <n>', 'how many sources', wholeNumber(1), 66_667)
  .parse()
const [folder] = command.args

const evaluation = simulate({ sources: command.opts<{ sources: number }>().sources, systems: SYSTEMS }, 1)
const { units, metrics } = evaluation
units.forEach((unit, at) =>
  Object.assign(unit, { source: `Source ${unit.item} ${FILLER}`, output: `Output ${at} ${FILLER}` }),
)
const { headers, rows } = ratingRows(evaluation, () => true)
const scores = units.map(({ item, systems }, unit) => [item, systems[0], ...metrics.map(({ values }) => values[unit])])

await mkdir(folder, { recursive: true })
await writeFile(path.join(folder, 'ratings.csv'), streamCsv(headers, rows))
await writeFile(
  path.join(folder, 'scores.csv'),
  streamCsv(['item', 'system', ...metrics.map(({ name }) => name)], scores),
)
