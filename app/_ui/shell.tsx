import { CircleUser } from 'lucide-react'
import Link from 'next/link'
import type { ReactElement, ReactNode } from 'react'
import type { Actor } from '@/lib/projects/actor'
import { listOperations } from '@/lib/projects/list-operations'
import { ButtonLink } from './button'
import { Logo } from './logo'
import { OperationProgress } from './operation-progress'

interface ShellProps {
  actor: Actor
  /** The project that the page belongs to. */
  project?: { id: string; name: string }
  nav?: ReactNode
  children: ReactNode
}

/** The frame of every page that needs an account. */
export async function Shell({ actor, project, nav, children }: ShellProps): Promise<ReactElement> {
  const { items: operations } = await listOperations(actor)
  return (
    <>
      <header className="bg-surface border-b print:hidden">
        <div className="mx-auto max-w-6xl px-4 sm:px-6">
          <div className="flex h-14 items-center gap-2">
            <Link href="/" className="flex">
              <Logo compact={Boolean(project)} />
            </Link>
            {project && (
              <>
                <span className="text-edge px-1" aria-hidden>
                  /
                </span>
                <Link href={`/projects/${project.id}`} className="truncate font-medium">
                  {project.name}
                </Link>
              </>
            )}
            <nav aria-label="Site" className="-mr-2 ml-auto flex">
              <ButtonLink href="/models" variant="quiet" size="small">
                Models
              </ButtonLink>
              <ButtonLink href="/account" variant="quiet" size="small" title={actor.email}>
                <CircleUser aria-hidden />
                <span className="max-sm:sr-only">Account</span>
              </ButtonLink>
            </nav>
          </div>
          {nav}
        </div>
      </header>
      <main className="mx-auto max-w-6xl px-4 py-6 sm:px-6 sm:py-8">
        {operations.length > 0 && (
          <div className="bg-surface mb-6 rounded-xl border p-4 has-[>:empty]:hidden">
            <OperationProgress found={operations} />
          </div>
        )}
        {children}
      </main>
    </>
  )
}
