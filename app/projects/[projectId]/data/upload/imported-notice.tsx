import Link from 'next/link'
import type { ReactElement } from 'react'
import { ButtonLink } from '@/app/_ui/button'
import { counted } from '@/app/_ui/format'
import { Notice } from '@/app/_ui/notice'
import type { Imported } from '@/lib/corpora/import-outcome'

interface ImportedNoticeProps {
  imported: Imported
  /** How many sources the data set had, unless it is new. */
  earlier?: number
  /** The data set's page, unless this is it. */
  href?: string
  /** The results of the study that the user came from. */
  results?: string
}

export function ImportedNotice({ imported, earlier, href, results }: ImportedNoticeProps): ReactElement {
  const { name, sources, outputs, repeated, references, scores, cells, broken, account, warnings } = imported
  const added = [
    sources > 0 && counted(sources, 'source'),
    outputs > 0 && counted(outputs, 'output'),
    references > 0 && `the references of ${counted(references, 'source')}`,
    scores > 0 && counted(scores, 'own score'),
    cells > 0 && sources + outputs === 0 && `${counted(cells, 'cell')} of extra columns`,
  ].filter((part) => part !== false)
  return (
    <div className="space-y-4">
      <Notice
        tone="good"
        title={
          added.length > 0
            ? `Imported ${new Intl.ListFormat('en-GB').format(added)} into ${name}`
            : `Nothing new for ${name}`
        }
      >
        {account.join(' ')}{' '}
        {repeated > 0 && `Already there or repeated, and not added again: ${counted(repeated, 'record')}. `}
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
      {href && (
        <ButtonLink href={results ?? href} variant="primary">
          {results ? 'Open the study’s results' : 'Open the data set'}
        </ButtonLink>
      )}
    </div>
  )
}
