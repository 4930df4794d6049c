/** The signed-in person on whose behalf a use case runs. */
export interface Actor {
  id: string
  email: string
  name: string
  isAdmin: boolean
}

export const actorFields = { id: true, email: true, name: true, isAdmin: true } as const
