import Link from 'next/link'
import type { ReactElement } from 'react'
import { ButtonLink } from '@/app/_ui/button'
import { counted } from '@/app/_ui/format'
import { Notice } from '@/app/_ui/notice'
import type { Imported } from '@/lib/corpora/import-file'

interface ImportedNoticeProps {
  imported: Imported
  /** How many sources the data set had, unless it is new. */
  earlier?: number
  href: string
}

export function ImportedNotice({ imported, earlier, href }: ImportedNoticeProps): ReactElement {
  const { name, sources, outputs, repeated, broken, warnings } = imported
  const added = [sources > 0 && counted(sources, 'source'), outputs > 0 && counted(outputs, 'output')].filter(Boolean)
  return (
    <div className="space-y-4">
      <Notice
        tone="good"
        title={added.length > 0 ? `Imported ${added.join(' and ')} into ${name}` : `Nothing new for ${name}`}
      >
        {repeated > 0 && `Already there, and not added again: ${counted(repeated, 'record')}. `}
        {earlier !== undefined && sources > 0 && (
          <Link href={`${href}?view=sources&offset=${earlier}#sources`} className="link">
            See or remove the new sources
          </Link>
        )}
      </Notice>
      {warnings.length > 0 && (
        <Notice tone="warn" title={broken > 0 ? `${counted(broken, 'record')} could not be read` : 'Worth knowing'}>
          <ul className="space-y-1">
            {warnings.map((warning, at) => (
              <li key={at}>{warning}</li>
            ))}
          </ul>
        </Notice>
      )}
      <ButtonLink href={href} variant="primary">
        Open the data set
      </ButtonLink>
    </div>
  )
}
