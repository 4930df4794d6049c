import { z } from 'zod'

export const actorSchema = z
  .object({
    id: z.string(),
    email: z.string(),
    name: z.string(),
    isAdmin: z.boolean(),
  })
  .meta({ id: 'Account', description: 'The signed-in person on whose behalf a use case runs.' })
export type Actor = z.output<typeof actorSchema>

export const actorFields = { id: true, email: true, name: true, isAdmin: true } as const
