import type { ReactElement, ReactNode } from 'react'

interface EmptyProps {
  icon?: ReactNode
  title: string
  /** What to do next. */
  children: ReactNode
  actions?: ReactNode
}

export function Empty({ icon, title, children, actions }: EmptyProps): ReactElement {
  return (
    <div className="border-edge/50 flex flex-col items-center rounded-xl border border-dashed px-6 py-12 text-center">
      {icon && <div className="bg-accent-soft text-accent mb-4 rounded-full p-3 [&_svg]:size-6">{icon}</div>}
      <h2 className="font-semibold">{title}</h2>
      <p className="text-muted mt-1 max-w-md text-sm">{children}</p>
      {actions && <div className="mt-5 flex flex-wrap justify-center gap-2">{actions}</div>}
    </div>
  )
}
