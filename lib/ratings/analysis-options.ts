import { z } from 'zod'
import { nameField } from '@/core/fields'
import { listOf, plural } from '../stats/format'
import { MOST_ASSISTING } from '../studies/saving-fields'

export const MOST_JUDGES = 30
const MOST_SLICED_COLUMNS = 5

/** Of one column. Each slice is an analysis of its own. */
export const MOST_SLICES = 30

/** What the alt-test's authors advise for skilled raters, between experts and a crowd. */
export const USUAL_EPSILON = 0.15

export const analysisOptions = z.object({
  normalize: z
    .enum(['none', 'unit', 'z'])
    .default('none')
    .describe('Ratings as given, mapped to 0..1 (unit), or z-scored per rater (z).'),
  excluded: z.enum(['omit', 'include']).default('omit').describe('Whether the ratings of excluded raters count.'),
  resamples: z.coerce
    .number()
    .int()
    .min(0)
    .max(10_000)
    .default(1000)
    .describe('Bootstrap resamples; 0 for no intervals.'),
  seed: z.coerce.number().int().min(0).default(1),
  assist: z
    .array(nameField.trim())
    .max(MOST_ASSISTING, `Use at most ${MOST_ASSISTING} scores.`)
    .optional()
    .describe(
      'Scores that assist the estimates. By default, those that the design names. An empty name stands for none.',
    ),
  by: z
    .array(nameField)
    .max(MOST_SLICED_COLUMNS, `Use at most ${MOST_SLICED_COLUMNS} columns.`)
    .optional()
    .describe(`Further columns to break the results down by, each with up to ${MOST_SLICES} values or with numbers.`),
  judge: z
    .array(nameField)
    .max(MOST_JUDGES, `Use at most ${MOST_JUDGES} judges.`)
    .optional()
    .describe('Scores to put to the alt-test. By default, the LLM judge on the criteria that have its form.'),
  epsilon: z.coerce
    .number()
    .min(0)
    .max(1)
    .optional()
    .describe(`How far a judge may trail a rater: 0.2 for experts, 0.1 for a crowd, and by default ${USUAL_EPSILON}.`),
})

export type AnalysisOptions = z.output<typeof analysisOptions>

/** In words, how a bundle's options differ from the defaults. Undefined if they do not. */
export function describeBundleOptions(options: AnalysisOptions | undefined): string | undefined {
  if (!options) return undefined
  const usual = analysisOptions.parse({})
  const differences = [
    { none: '', unit: 'means on 0..1', z: 'z-scores per rater' }[options.normalize],
    options.excluded === 'include' ? 'excluded raters counted' : '',
    options.resamples === usual.resamples ? '' : plural(options.resamples, 'resample'),
    options.seed === usual.seed ? '' : `seed ${options.seed}`,
    options.assist?.some(Boolean) ? `estimates assisted by ${listOf(options.assist)}` : '',
    options.by?.length ? `results by ${listOf(options.by)}` : '',
    options.judge?.length ? `the alt-test of ${listOf(options.judge)}` : '',
    options.epsilon === undefined ? '' : `an epsilon of ${options.epsilon}`,
  ].filter(Boolean)
  return differences.length > 0
    ? `Unless you choose otherwise, these ratings are analysed as in their bundle, with ${listOf(differences)}.`
    : undefined
}
