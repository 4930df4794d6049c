import type { ReactElement } from 'react'
import { ApiButton } from '@/app/_ui/api-button'
import { Badge } from '@/app/_ui/badge'
import { Card } from '@/app/_ui/card'
import { CopyField } from '@/app/_ui/copy-field'
import { counted } from '@/app/_ui/format'
import type { Adjudication } from '@/lib/adjudication/get-adjudication'
import { linksAreLocal } from '@/lib/annotation/rater-link'
import type { StudyKey } from '@/lib/studies/open-study'
import type { StudyPage } from '../open-study-page'
import { InviteExpert } from './adjudicator-forms'

type Adjudicator = Adjudication['adjudicators'][number]

function Actions({ study, adjudicator }: { study: StudyKey; adjudicator: Adjudicator }): ReactElement | null {
  const { id: adjudicatorId, name, role, link, withdrawn } = adjudicator
  if (name === null) return null
  const input = { ...study, adjudicatorId }
  return (
    <div className="flex flex-wrap gap-2">
      {role === 'expert' && !link && (
        <ApiButton
          size="small"
          route="POST /projects/{projectId}/studies/{studyId}/adjudicators"
          input={{ ...study, expert: name }}
        >
          Make a new link
        </ApiButton>
      )}
      {withdrawn ? (
        <ApiButton
          size="small"
          variant="danger"
          route="DELETE /projects/{projectId}/studies/{studyId}/adjudicators/{adjudicatorId}/identity"
          input={input}
          confirm={{
            title: `Erase the name of ${name}?`,
            text: 'Their name and their links to adjudicate go from every study of the project, for good. Their decisions stand, under the pseudonym.',
            button: 'Erase the name',
          }}
        >
          Erase name
        </ApiButton>
      ) : (
        <ApiButton
          size="small"
          route="DELETE /projects/{projectId}/studies/{studyId}/adjudicators/{adjudicatorId}/link"
          input={input}
          confirm={{
            title: `Withdraw the link of ${name}?`,
            text: 'It stops working at once. Their decisions stand.',
            button: 'Withdraw the link',
          }}
        >
          Withdraw link
        </ApiButton>
      )}
    </div>
  )
}

export function AdjudicatorsCard(props: { page: StudyPage; adjudicators: Adjudicator[] }): ReactElement | null {
  const { adjudicators } = props
  const { key, canEdit } = props.page
  if (!canEdit && adjudicators.length === 0) return null
  return (
    <Card
      flush
      title="Adjudicators"
      description="An expert needs no account. Their link shows the guidelines and the disputes, and nothing else of the project."
      actions={canEdit && <InviteExpert study={key} />}
    >
      {adjudicators.length > 0 && (
        <ul>
          {adjudicators.map((adjudicator) => {
            const { id, pseudonym, name, role, link, withdrawn, alsoRated, decisions } = adjudicator
            return (
              <li key={id} className="space-y-2 border-t px-5 py-3 text-sm">
                <div className="flex flex-wrap items-center gap-x-3 gap-y-2">
                  <p className="min-w-0 wrap-anywhere">
                    <span className="font-semibold">{pseudonym}</span> {name}
                  </p>
                  <Badge>{role}</Badge>
                  {alsoRated && <Badge tone="info">also rated</Badge>}
                  {withdrawn && <Badge tone="warn">link withdrawn</Badge>}
                  <p className="text-muted me-auto tabular-nums">{counted(decisions, 'decision')}</p>
                  {canEdit && <Actions study={key} adjudicator={adjudicator} />}
                </div>
                {link && <CopyField label={`Link of ${name}`} value={link} />}
                {link && linksAreLocal() && (
                  <p className="text-muted text-xs">
                    This link works only on this machine. The page of raters says how to change that.
                  </p>
                )}
              </li>
            )
          })}
        </ul>
      )}
    </Card>
  )
}
