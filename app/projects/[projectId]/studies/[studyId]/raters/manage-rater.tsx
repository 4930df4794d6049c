'use client'

import { useState, type ReactElement, type ReactNode } from 'react'
import { ApiButton } from '@/app/_ui/api-button'
import { Button } from '@/app/_ui/button'
import { Dialog } from '@/app/_ui/dialog'
import type { RaterRow } from '@/lib/annotation/list-raters'
import type { StudyKey } from '@/lib/studies/open-study'

function Choice({ text, children }: { text: string; children: ReactNode }): ReactElement {
  return (
    <li className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2 py-3">
      <span className="text-muted flex-1 basis-48">{text}</span>
      <span className="flex gap-2">{children}</span>
    </li>
  )
}

export function ManageRater({
  study,
  rater,
  questions,
}: {
  study: StudyKey
  rater: RaterRow
  questions: string[]
}): ReactElement {
  const [open, setOpen] = useState(false)
  const { id, pseudonym, label, exclusion, link, questionnaire } = rater
  const key = { ...study, participationId: id }
  const field = { name: 'confirm', label: `Type ${pseudonym} to confirm` } as const
  return (
    <>
      <Button size="small" variant="quiet" aria-label={`Manage ${label ?? pseudonym}`} onClick={() => setOpen(true)}>
        Manage
      </Button>
      {open && (
        <Dialog title={label ? `${label} (${pseudonym})` : pseudonym} onClose={() => setOpen(false)}>
          <dl className="space-y-2 text-sm wrap-break-word">
            {questionnaire?.map((answer, index) => (
              <div key={index}>
                <dt className="text-muted">{questions[index]}</dt>
                <dd>{answer || '–'}</dd>
              </div>
            ))}
          </dl>
          <ul className="divide-y text-sm">
            {exclusion ? (
              <Choice text={`Excluded by ${exclusion.by}: ${exclusion.reason}`}>
                <ApiButton
                  route="DELETE /projects/{projectId}/studies/{studyId}/raters/{participationId}/exclusion"
                  input={key}
                >
                  Undo the exclusion
                </ApiButton>
              </Choice>
            ) : (
              <Choice text="Their ratings stop counting, and others take their place. This can be undone.">
                <ApiButton
                  route="PUT /projects/{projectId}/studies/{studyId}/raters/{participationId}/exclusion"
                  input={key}
                  confirm={{
                    title: `Exclude ${pseudonym}?`,
                    text: 'The reason appears in every report, so leave names out of it.',
                    field: { name: 'reason', label: 'Reason' },
                    button: 'Exclude the rater',
                  }}
                >
                  Exclude
                </ApiButton>
              </Choice>
            )}
            <Choice text={link ? 'Either way, the present link stops working at once.' : 'There is no link to show.'}>
              <ApiButton
                route="POST /projects/{projectId}/studies/{studyId}/raters/{participationId}/link"
                input={key}
                confirm={
                  rater.state === 'revoked'
                    ? undefined
                    : {
                        title: `Replace the link of ${label ?? pseudonym}?`,
                        text: 'Their present link stops working at once, even in the middle of a screen. Their answers stay. You will have to send them the new link.',
                        button: 'Replace the link',
                      }
                }
              >
                New link
              </ApiButton>
              {rater.state !== 'revoked' && (
                <ApiButton
                  route="DELETE /projects/{projectId}/studies/{studyId}/raters/{participationId}/link"
                  input={key}
                  confirm={{
                    title: `Revoke the link of ${label ?? pseudonym}?`,
                    text: 'It stops working for good. Their answers stay, and with a new link they can go on.',
                    button: 'Revoke the link',
                  }}
                >
                  Revoke
                </ApiButton>
              )}
            </Choice>
            {label !== null && (
              <Choice text="Removes their name, questionnaire, comments and links in all studies. Ratings stay.">
                <ApiButton
                  variant="danger"
                  route="DELETE /projects/{projectId}/studies/{studyId}/raters/{participationId}/identity"
                  input={key}
                  confirm={{
                    title: 'Erase personal details?',
                    text: 'This cannot be undone. If they rate again, it is as a new rater.',
                    field,
                    button: 'Erase for good',
                  }}
                >
                  Erase details
                </ApiButton>
              </Choice>
            )}
            <Choice text="For withdrawn consent: deletes all that they gave to this study.">
              <ApiButton
                variant="danger"
                route="DELETE /projects/{projectId}/studies/{studyId}/raters/{participationId}"
                input={key}
                confirm={{
                  title: 'Delete all their answers?',
                  text: 'This cannot be undone. To keep ratings out of the results, exclude the rater instead.',
                  field,
                  button: 'Delete for good',
                }}
              >
                Delete answers
              </ApiButton>
            </Choice>
          </ul>
        </Dialog>
      )}
    </>
  )
}
