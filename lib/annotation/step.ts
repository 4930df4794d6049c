import { z } from 'zod'
import { shownScreenSchema } from '../studies/screen'
import { endingSchema } from './ending'

/** Why a rater has no screen. */
const pauseSchema = z
  .enum(['welcome', 'not-launched', 'paused', 'closed', 'waiting', 'full', 'not-qualified', 'excluded', 'done'])
  .describe(
    '`welcome`: They have not passed the welcome page. `waiting`: What they could still rate is with other raters, and may come free. `full`: The study has no place for them.',
  )
export type Pause = z.output<typeof pauseSchema>

const completionSchema = z
  .object({ code: z.string(), url: z.string() })
  .describe('The way back to the service that sent them. Each outcome has its own.')
export type Completion = z.output<typeof completionSchema>

export const stepSchema = z
  .discriminatedUnion('state', [
    z.object({ state: z.literal('screen'), done: z.int(), screen: shownScreenSchema }),
    z.object({
      state: pauseSchema,
      done: z.int(),
      ending: endingSchema.optional(),
      completion: completionSchema.optional(),
    }),
  ])
  .meta({ id: 'Step', description: 'What a rater is to do next. `done` counts their screens so far.' })
export type Step = z.output<typeof stepSchema>
