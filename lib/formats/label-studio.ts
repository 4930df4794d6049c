import { z } from 'zod'

const name = z.union([z.string(), z.number()])
const answer = z.object({ rating: name.optional(), number: name.optional(), choices: z.array(name).optional() })
const task = z.object({
  id: name.optional(),
  data: z.record(z.string(), z.unknown()),
  annotations: z.array(
    z.object({
      completed_by: z.union([name, z.object({ id: name.optional(), email: z.string().optional() })]).nullish(),
      was_cancelled: z.boolean().optional(),
      result: z.array(z.object({ from_name: z.string().optional(), value: answer.optional() })),
    }),
  ),
})

const scoreOf = (value?: z.infer<typeof answer>) => value?.rating ?? value?.number ?? value?.choices?.join(', ')

/** A task of Label Studio's JSON export as one record per rating, or `undefined` for any other record. */
export function labelStudioRatings(record: Record<string, unknown>): Record<string, unknown>[] | undefined {
  const parsed = 'annotations' in record ? task.safeParse(record).data : undefined
  if (!parsed) return undefined
  const ratings = parsed.annotations
    .filter((annotation) => !annotation.was_cancelled)
    .flatMap(({ completed_by: who, result }) => {
      const rater = typeof who === 'object' ? (who?.email ?? who?.id) : who
      return result.map(({ from_name: criterion, value }) => ({ rater, criterion, score: scoreOf(value) }))
    })
    .filter(({ score }) => score !== undefined)
  return ratings.map((rating) => ({ id: parsed.id, ...parsed.data, ...rating }))
}

/** In its CSV and JSON-MIN exports, a star rating is the cell `[{"rating": 4}]`. Any other cell stays as it is. */
export function labelStudioCell(cell: string): string {
  return /^\[?\{"(?:rating|number)": ?(-?[\d.]+)\}\]?$/.exec(cell)?.[1] ?? cell
}
