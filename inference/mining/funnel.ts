import { z } from 'zod'

/** What one stage of mining removed, and what it left. A stage that brings in a new unit removes nothing. */
export const funnelStepSchema = z.object({
  stage: z.string(),
  label: z.string(),
  unit: z.enum(['articles', 'sentences', 'pairs']),
  removed: z.int(),
  left: z.int(),
})
export type FunnelStep = z.output<typeof funnelStepSchema>

type Stage = Pick<FunnelStep, 'stage' | 'label'>

/** The steps for `total` things and the stages that thinned them out, in order. */
export function funnelSteps(
  unit: FunnelStep['unit'],
  start: Stage & { total: number },
  stages: (Stage & { removed: number })[],
): FunnelStep[] {
  let left = start.total
  return [{ ...start, removed: 0 }, ...stages].map(({ stage, label, removed }) => {
    left -= removed
    return { stage, label, unit, removed, left }
  })
}
