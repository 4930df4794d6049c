import type { ReactElement, ReactNode } from 'react'

/** Scrolls sideways on a narrow screen, by keyboard too. Give numeric cells the class `number`. */
export function Table({ label, children }: { label: string; children: ReactNode }): ReactElement {
  return (
    <div role="region" aria-label={label} tabIndex={0} className="relative overflow-x-auto">
      <table className="data-table">{children}</table>
    </div>
  )
}
