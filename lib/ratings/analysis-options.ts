import { z } from 'zod'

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
})

export type AnalysisOptions = z.output<typeof analysisOptions>
