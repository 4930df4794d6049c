import { randomUUID } from 'node:crypto'
import { db } from '../../db/client'
import { actorFields } from '../../projects/actor'
import { createProject } from '../../projects/create-project'

/** A new user with a project of their own. */
export async function newWorkspace() {
  const actor = await db().user.create({
    data: { email: `${randomUUID()}@example.org`, name: 'Owner' },
    select: actorFields,
  })
  const { id: projectId } = await createProject(actor, { name: 'Test' })
  return { actor, projectId }
}
