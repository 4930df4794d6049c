import type { ReactElement, ReactNode } from 'react'
import { Logo } from './logo'

/** The frame of a page with one short message or form. */
export function Centered({ title, children }: { title: string; children: ReactNode }): ReactElement {
  return (
    <main className="mx-auto flex min-h-[85dvh] max-w-md flex-col justify-center gap-6 px-4 py-10">
      <div className="text-center text-lg">
        <Logo />
      </div>
      <div className="bg-surface space-y-4 rounded-2xl border p-6 shadow-xs sm:p-8">
        <h1 className="text-xl font-semibold tracking-tight wrap-break-word">{title}</h1>
        {children}
      </div>
    </main>
  )
}
