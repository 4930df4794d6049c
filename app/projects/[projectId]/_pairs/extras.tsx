import type { ReactElement } from 'react'
import { counted } from '@/app/_ui/format'

const cut = (text: string, most: number): string =>
  text.length > most ? `${text.slice(0, most).toWellFormed()} …` : text

/** The cells of extra columns, in the order of `names`. */
export function ColumnCells({
  columns,
  names,
}: {
  columns: Record<string, string>
  names?: string[]
}): ReactElement | null {
  const filled = (names ?? Object.keys(columns)).filter((name) => Object.hasOwn(columns, name))
  if (filled.length === 0) return null
  return (
    <dl className="flex min-w-0 flex-wrap gap-1.5 text-xs">
      {filled.map((name) => (
        <div key={name} className="bg-sunken min-w-0 rounded-md px-2 py-0.5 wrap-anywhere">
          <dt className="text-muted mr-1.5 inline">{name}</dt>
          <dd dir="auto" className="inline">
            {cut(columns[name], 300)}
          </dd>
        </div>
      ))}
    </dl>
  )
}

export function References({ references, lang }: { references: string[]; lang: string }): ReactElement | null {
  if (references.length === 0) return null
  return (
    <details>
      <summary className="text-muted text-xs font-medium">{counted(references.length, 'reference')}</summary>
      <ol lang={lang} className="mt-2 max-w-[75ch] list-decimal space-y-1 pl-7 font-serif">
        {references.map((text, at) => (
          <li key={at} dir="auto" className="wrap-anywhere whitespace-pre-line">
            {cut(text, 5000)}
          </li>
        ))}
      </ol>
    </details>
  )
}
