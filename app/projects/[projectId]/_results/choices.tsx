import { clsx } from 'clsx'
import Link from 'next/link'
import type { ReactElement } from 'react'
import { here, type AnyView, type View } from './view'

interface ChoicesProps {
  view: Pick<View, 'page' | 'query'>
  label: string
  /** The parameter of the address that holds the choice. */
  name: string
  current: string
  options: [value: string, label: string][]
}

/** A row of links of which one is chosen. */
export function Choices({ view, label, name, current, options }: ChoicesProps): ReactElement | null {
  if (options.length < 2) return null
  return (
    <nav aria-label={label} className="bg-sunken inline-flex max-w-full flex-wrap gap-0.5 rounded-lg p-0.5">
      {options.map(([value, text]) => (
        <Link
          key={value}
          href={here(view, { [name]: value })}
          scroll={false}
          prefetch={false}
          aria-current={value === current ? 'true' : undefined}
          className={clsx(
            'rounded-md px-2.5 py-1 text-sm wrap-anywhere',
            value === current ? 'bg-surface font-medium shadow-xs' : 'text-muted hover:text-ink',
          )}
        >
          {text}
        </Link>
      ))}
    </nav>
  )
}

export function CriterionChoices({ view }: { view: AnyView }): ReactElement {
  const options = view.report.allCriteria.map(({ criterion, label }): [string, string] => [criterion, label])
  return <Choices view={view} label="Criterion" name="criterion" current={view.criterion.criterion} options={options} />
}
