import path from 'node:path'
import { Command } from 'commander'
import { geometricMean, mean } from 'simple-statistics'
import { seededRandom } from '@/core/random'
import type { Models } from '@/inference/models/models'
import { analyze } from '@/lib/analysis/analyze'
import { scaleResults, type ScaleReport } from '@/lib/analysis/report'
import { CriterionErrors } from '@/lib/analysis/testing/errors'
import { replayer, withJudge, type Replay } from '@/lib/analysis/testing/replay'
import { simulate } from '@/lib/analysis/testing/simulate'
import { analysisOptions } from '@/lib/ratings/analysis-options'
import type { Evaluation } from '@/lib/ratings/evaluation'
import { readRatings } from '@/lib/ratings/files/read-ratings'
import { readScores } from '@/lib/ratings/files/read-scores'
import { scoreUnits } from '@/lib/ratings/score-units'
import { LEAN_SHARE } from '@/lib/studies/saving-fields'
import { wholeNumber } from '../../cli/terminal/options'
import { print } from '../../cli/terminal/output'
import { formatTable } from '../../cli/terminal/table'

const command = new Command('fewer-ratings')
  .description('replays ratings under the papers’ design and the lean one, with plain and assisted estimates')
  .argument('[files...]', 'ratings; X-scores beside X holds their scores, or else five lexical metrics are computed')
  .option('--studies <n>', 'replays of each file and design', wholeNumber(1), 200)
  .option('--budget <n>', 'ratings per system and criterion', wholeNumber(30), 150)
  .option('--pool <n>', 'sources in the pool', wholeNumber(200), 2000)
  .parse()
const { studies, budget, pool } = command.opts<{ studies: number; budget: number; pool: number }>()

const LEXICAL = ['self-bleu', 'self-chrf', 'self-ter', 'rouge-1', 'rouge-l']

async function load(file: string): Promise<Evaluation> {
  const evaluation = await readRatings(file)
  const requests = LEXICAL.map((name) => ({ name }))
  const metrics = evaluation.units[0].source
    ? await scoreUnits(evaluation, requests, { lang: 'en', models: {} as Models })
    : (await readScores(file.replace(/\.csv/, '-scores.csv'), evaluation)).metrics
  return { ...evaluation, metrics, about: { ...evaluation.about, title: path.basename(file).split('.')[0] } }
}

const scalesOf = (evaluation: Evaluation, assist?: string[]): ScaleReport[] =>
  scaleResults(analyze(evaluation, analysisOptions.parse({ resamples: 0, assist }), { correlate: false })).criteria

/** Per criterion, the errors under each design and judge. */
function measure(whole: Evaluation) {
  const replay = replayer(whole)
  const scores = whole.metrics.map(({ name }) => name)
  const [favoured] = whole.units[0].systems
  const results = scalesOf(whole).map((truth) => {
    const [papers, lean, noise, biased] = [0, 1, 2, 3].map(() => new CriterionErrors(truth))
    return { name: `${whole.about.title}: ${truth.criterion}`, papers, lean, noise, biased }
  })
  for (let seed = 1; seed <= studies; seed++) {
    const under = (design: Replay['design']) => replay({ design, budget, pool, seed })
    const lean = under({ ratersPerItem: 3, lean: { share: LEAN_SHARE } })
    const random = seededRandom('noise', seed)
    const noisy = withJudge(lean, 'judge', () => 1 + Math.floor(5 * random()))
    const biased = withJudge(
      lean,
      'judge',
      ({ systems }, scoreOf) => scoreOf(scores[0]) + Number(systems[0] === favoured),
    )
    const reports = {
      papers: scalesOf(under({ ratersPerItem: 3 }), scores),
      lean: scalesOf(lean, scores),
      noise: scalesOf(noisy, ['judge']),
      biased: scalesOf(biased, ['judge']),
    }
    for (const [name, criteria] of Object.entries(reports)) {
      criteria.forEach((report, at) => results[at][name as keyof typeof reports].add(report))
    }
  }
  return results
}

type Result = ReturnType<typeof measure>[number]

function table(
  results: Result[],
  average: typeof mean,
  digits: number,
  columns: Record<string, (result: Result) => number>,
) {
  const rows = [...results.map((result) => ({ name: result.name, of: [result] })), { name: 'all', of: results }]
  return formatTable<(typeof rows)[number]>(rows, [
    { header: 'criterion', value: ({ name }) => name },
    ...Object.entries(columns).map(([header, value]) => ({
      header,
      value: ({ of }: { of: Result[] }) => average(of.map(value)),
      digits,
    })),
  ])
}

const wholes = await Promise.all(command.args.map(load))
if (wholes.length === 0) wholes.push(simulate({ sources: 20_000, systems: [-0.4, -0.15, 0, 0.2, 0.35] }, 'replay'))
const results = wholes.flatMap(measure)
const error = (errors: CriterionErrors['plain']) => errors.differences.meanSquare
const efficiency = table(results, geometricMean, 2, {
  'scores alone': ({ papers }) => error(papers.plain) / error(papers.assisted),
  'design alone': ({ papers, lean }) => error(papers.plain) / error(lean.plain),
  both: ({ papers, lean }) => error(papers.plain) / error(lean.assisted),
  'both, of means': ({ papers, lean }) => papers.plain.means.meanSquare / lean.assisted.means.meanSquare,
  'noise against lean': ({ noise }) => error(noise.plain) / error(noise.assisted),
  'the same, of means': ({ noise }) => noise.plain.means.meanSquare / noise.assisted.means.meanSquare,
})
const coverage = table(
  results,
  mean,
  1,
  Object.fromEntries(
    (['differences', 'means'] as const).flatMap((of) =>
      (['papers', 'lean', 'noise', 'biased'] as const).map((name) => [
        `${of}: ${name}`,
        (result: Result) => 100 * result[name].assisted[of].coverage,
      ]),
    ),
  ),
)
await print(
  `Efficiency, as the papers’ mean squared error over ours\n\n${efficiency}\n\nCoverage of assisted intervals, in %\n\n${coverage}`,
)
