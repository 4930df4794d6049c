import { Command } from 'commander'
import { seededRandom } from '@/core/random'
import { scorePairs } from '@/inference/metrics/score-pairs'
import { openTable } from '@/lib/formats/read-table'
import { bootstrap } from '@/lib/stats/bootstrap'
import type { Outcome, Weights } from '@/lib/stats/estimate'
import { metricRequests } from '../../cli/terminal/metric-requests'
import { assignments, commaList, deviceOption, langOption, type SharedOptions } from '../../cli/terminal/options'
import { print } from '../../cli/terminal/output'
import { formatTable } from '../../cli/terminal/table'
import { withModels } from '../../cli/terminal/with-models'

type Flags = SharedOptions & { metrics: string[]; model?: Record<string, string> }

/** The chance that a paraphrase scores above a pair that is none, with ties as halves. */
function areaUnderCurve(scores: (number | null)[], isParaphrase: boolean[], weights: Weights): Outcome {
  const [positives, negatives] = [true, false].map((kind) =>
    [...scores.keys()].filter((i) => isParaphrase[i] === kind && scores[i] !== null),
  )
  let [wins, total] = [0, 0]
  for (const p of positives) {
    for (const n of negatives) {
      wins += (weights[p] * weights[n] * (1 + Math.sign(scores[p]! - scores[n]!))) / 2
      total += weights[p] * weights[n]
    }
  }
  return total > 0 ? wins / total : { reason: 'one kind of pair has no scores' }
}

async function run(file: string, flags: Flags): Promise<void> {
  const required = { required: true }
  const table = await openTable(file, { source: required, output: required, is_paraphrase: required })
  const pairs: { source: string; output: string; isParaphrase: boolean }[] = []
  for await (const { values } of table.rows) {
    pairs.push({ source: values.source ?? '', output: values.output ?? '', isParaphrase: values.is_paraphrase === '1' })
  }
  const scored = await withModels(flags.device, (models) =>
    scorePairs(pairs, metricRequests(flags.metrics, flags), { lang: flags.lang, models }),
  )
  const labels = pairs.map(({ isParaphrase }) => isParaphrase)
  const rows = flags.metrics.map((name) => {
    const scores = scored.pairs.map((pair) => pair.scores[name])
    const resampling = { resamples: 1000, random: () => seededRandom('separation') }
    const [area] = bootstrap(pairs.length, resampling, (weights) => [areaUnderCurve(scores, labels, weights)])
    const interval = area.value === null ? area.reason : area.ci?.map((end) => end.toFixed(3)).join(' to ')
    return { signature: scored.signatures[name], area: area.value, interval }
  })
  await print(
    formatTable(rows, [
      { header: 'AUC', value: ({ area }) => area, digits: 3 },
      { header: '95% interval', value: ({ interval }) => interval },
      { header: 'metric', value: ({ signature }) => signature },
    ]),
  )
}

await new Command('separation')
  .description('How well each metric tells paraphrases from pairs that only look like them.')
  .argument('<pairs>', 'a file with the columns source, output and is_paraphrase (1 or 0)')
  .requiredOption('--metrics <a,b>', 'the metrics to compare', commaList)
  .option('--model <metric=id>', "a metric's checkpoint (repeatable)", assignments)
  .addOption(langOption())
  .addOption(deviceOption())
  .action(run)
  .parseAsync()
