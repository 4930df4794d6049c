import { headers } from 'next/headers'
import { notFound, redirect } from 'next/navigation'
import { cache } from 'react'
import { ParaPanelError } from '@/core/error'
import type { Actor } from '@/lib/projects/actor'
import { getProject, type ProjectView } from '@/lib/projects/get-project'
import { atLeast, type Role } from '@/lib/projects/roles'
import { sessionActor } from './session-actor'

/** The signed-in person. Anyone else is sent to sign in, and from there back to this page. */
export async function requireActor(): Promise<Actor> {
  const actor = await sessionActor()
  if (actor) return actor
  const callbackUrl = (await headers()).get('x-address') ?? '/'
  redirect(callbackUrl === '/' ? '/sign-in' : `/sign-in?${new URLSearchParams({ callbackUrl })}`)
}

/** Awaits a use case for a page, and turns its refusal into null. */
export async function unlessRefused<Result>(work: Promise<Result>): Promise<Result | null> {
  try {
    return await work
  } catch (error) {
    const refusals = ['not-found', 'forbidden', 'unauthenticated', 'invalid']
    if (error instanceof ParaPanelError && refusals.includes(error.code)) return null
    throw error
  }
}

/** The same, but a refusal becomes the 404 page. */
export async function orNotFound<Result>(work: Promise<Result>): Promise<Result> {
  const [result] = (await unlessRefused(work.then((value) => [value]))) ?? notFound()
  return result
}

const loadProject = cache(async (projectId: string) => orNotFound(getProject(await requireActor(), { projectId })))

/** The first line of every page of a project. A layout's check is not enough: a page can be fetched without it. */
export async function openProject(
  projectId: string,
  needed: Role = 'viewer',
): Promise<{ actor: Actor; project: ProjectView; canEdit: boolean }> {
  const project = await loadProject(projectId)
  if (!atLeast(project.role, needed)) notFound()
  return { actor: await requireActor(), project, canEdit: atLeast(project.role, 'researcher') }
}
