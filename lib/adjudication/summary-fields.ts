import { z } from 'zod'

/** What a report says of adjudication. It is apart from the code that reads it, as a bundle is read without a database. */
export const adjudicationSummarySchema = z.object({
  threshold: z.int().describe('The disagreement, in percent, from which a question counts as disputed.'),
  labels: z.int(),
  agreed: z.int(),
  single: z.int().describe('Labels that rest on one rater.'),
  adjudicated: z.int(),
  open: z.int(),
  researchers: z.int().describe('This and the next two count the people who have a decision in force.'),
  experts: z.int(),
  alsoRated: z.int(),
  sentences: z.array(z.string()).describe('For the methods paragraph.'),
})
export type AdjudicationSummary = z.output<typeof adjudicationSummarySchema>
