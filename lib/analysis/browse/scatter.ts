import { sample } from 'simple-statistics'
import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { nameField } from '@/core/fields'
import { seededRandom } from '@/core/random'
import type { AnalysisOptions } from '../../ratings/analysis-options'
import type { Evaluation } from '../../ratings/evaluation'
import { eachOnce } from '../../stats/estimate'
import { ranks } from '../../stats/ranks'
import { systemPoints } from '../correlate-systems'
import { criterionPanel } from '../criterion-panel'
import { hasNumbers, withEditRates } from '../edit-rates'
import { scoredRows } from '../scored-rows'
import { describeUnits, ratedTextSchema } from './rated-texts'

export const scatterChoice = z.object({ criterion: nameField, metric: nameField })

const disagreementSchema = ratedTextSchema.extend({ metricPlace: z.number(), humanPlace: z.number() }).meta({
  id: 'Disagreement',
  description: 'A text that the metric and the raters place far apart. Places run from 0 (worst) to 1 (best).',
})
export type Disagreement = z.output<typeof disagreementSchema>

export const scatterSchema = z
  .object({
    total: z.int(),
    points: z
      .array(
        z.object({
          item: z.string(),
          system: z.string(),
          score: z.number(),
          rating: z.number(),
        }),
      )
      .describe('All texts, or a seeded sample of them.'),
    systems: z.array(z.object({ system: z.string(), score: z.number(), rating: z.number() })),
    overrated: z.array(disagreementSchema).describe('The metric expects much better ratings than these got.'),
    underrated: z.array(disagreementSchema),
  })
  .meta({ id: 'Scatter' })
export type Scatter = z.output<typeof scatterSchema>

const MOST_POINTS = 2000
const DISAGREEMENTS = 5

/** One metric against one criterion: the points, and the texts on which they disagree most. */
export function scatter(given: Evaluation, options: AnalysisOptions, choice: z.output<typeof scatterChoice>): Scatter {
  const evaluation = withEditRates(given)
  const criterion = evaluation.criteria.findIndex(({ name }) => name === choice.criterion)
  const metric = evaluation.metrics.find(({ name }) => name === choice.metric)
  if (criterion < 0 || !metric)
    throw new ParaPanelError('not-found', `These results have no such ${metric ? 'criterion' : 'metric'}.`)
  if (!hasNumbers(evaluation, criterion))
    throw new ParaPanelError('invalid', `${choice.criterion} gives texts no number, so it has no scatter plot.`)
  const data = criterionPanel(evaluation, criterion, options)
  const {
    unit,
    human,
    scores: [scores],
  } = scoredRows(data, metric)
  const rows = [...unit.keys()]
  const unitOf = (row: number) => data.panel.unitId[unit[row]]

  const [humanPlaces, scorePlaces] = [ranks(data.lowerIsBetter ? human.map((mean) => -mean) : human), ranks(scores)]
  const reversed = rows.reduce((sum, row) => sum + (humanPlaces[row] - 0.5) * (scorePlaces[row] - 0.5), 0) < 0
  const metricPlaces = reversed ? scorePlaces.map((place) => 1 - place) : scorePlaces
  const furthest = (sign: number): Disagreement[] => {
    const gap = (row: number) => sign * (metricPlaces[row] - humanPlaces[row])
    const chosen = rows
      .filter((row) => gap(row) > 0)
      .sort((a, b) => gap(b) - gap(a))
      .slice(0, DISAGREEMENTS)
    return describeUnits(evaluation, options, chosen.map(unitOf)).map((text, at) => ({
      ...text,
      metricPlace: metricPlaces[chosen[at]],
      humanPlace: humanPlaces[chosen[at]],
    }))
  }

  const bySystem = systemPoints(data, metric)(eachOnce(data.panel.sources))
  return {
    total: rows.length,
    // Shuffled even when all are shown, so that no system is always drawn on top.
    points: sample(rows, Math.min(rows.length, MOST_POINTS), seededRandom('scatter', options.seed)).map((row) => {
      const { item, systems } = evaluation.units[unitOf(row)]
      return { item, system: systems[0], score: scores[row], rating: human[row] }
    }),
    systems: bySystem.systems.map((system, at) => ({
      system: data.systems[system],
      score: bySystem.scores[at],
      rating: bySystem.human[at],
    })),
    overrated: furthest(1),
    underrated: furthest(-1),
  }
}
