import { text } from 'node:stream/consumers'
import type { PairScores } from '@/inference/metrics/score-pairs'
import { print } from '../../../cli/terminal/output'
import { formatTable } from '../../../cli/terminal/table'

// Reads `parapanel score --json` from standard input. Each item has a system `faithful` and one named after an edit.
// In a file with one system only, every pair counts as faithful.

type Pair = PairScores & { item: string; system: string }

const { signatures, pairs }: { signatures: object; pairs: Pair[] } = JSON.parse(await text(process.stdin))
const systems = [...new Set(pairs.map(({ system }) => system))]
const faithful = pairs.filter(({ system }) => system === 'faithful' || systems.length === 1)
const faithfulOf = new Map(faithful.map((pair) => [pair.item, pair]))

const percentColumn = (name: string, some: Pair[], test: (pair: Pair, metric: string) => boolean) => ({
  header: `${name} (${some.length})`,
  value: (metric: string) => (100 * some.filter((pair) => test(pair, metric)).length) / some.length,
  digits: 1,
})

/** A tie, or a missing score, is a miss. */
const caught = ({ item, scores }: Pair, metric: string) =>
  (scores[metric] ?? NaN) < (faithfulOf.get(item)?.scores[metric] ?? NaN)

const edits = systems.filter((system) => system !== faithful[0].system)
await print(
  'Per cent of edited outputs that score below the faithful one, and of faithful outputs that score below 1:\n',
)
await print(
  formatTable(Object.keys(signatures), [
    { header: 'metric', value: (metric) => metric },
    ...edits.map((edit) =>
      percentColumn(
        edit,
        pairs.filter(({ system }) => system === edit),
        caught,
      ),
    ),
    percentColumn('faithful', faithful, ({ scores }, metric) => (scores[metric] ?? 1) < 1),
  ]),
)
