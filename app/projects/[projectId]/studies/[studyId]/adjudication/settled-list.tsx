'use client'

import Link from 'next/link'
import { useRef, useState, type ReactElement } from 'react'
import { Badge } from '@/app/_ui/badge'
import { Button } from '@/app/_ui/button'
import { callApi } from '@/app/_ui/call-api'
import { Checkbox, Select } from '@/app/_ui/field'
import { counted } from '@/app/_ui/format'
import { FormDialog } from '@/app/_ui/form-dialog'
import { Notice } from '@/app/_ui/notice'
import { AnswerView } from '@/app/adjudicate/_answers/answer-view'
import { letterAt } from '@/app/rate/_rating/words'
import type { Criterion } from '@/core/questions/question'
import type { Settled } from '@/lib/adjudication/list-settled'
import type { StudyKey } from '@/lib/studies/open-study'

type Use = 'practice' | 'checks'

interface SettledListProps {
  study: StudyKey
  criteria: Criterion[]
  lang: string
  items: Settled[]
  drafts: { id: string; name: string }[]
  usual: Use
}

const NEW_STUDY = 'new'

/** Settled items to tick. The ticks stay while the pages are turned. */
export function SettledList({ study, criteria, lang, items, drafts, usual }: SettledListProps): ReactElement {
  const [chosen, setChosen] = useState<string[]>([])
  const [done, setDone] = useState<{ draftId: string; as: Use; added: number; screens: number }>()
  // If the items are refused, a second try must not make a second study.
  const made = useRef<string>(undefined)

  async function reuse(values: Record<string, string>): Promise<void> {
    const as = values.as as Use
    const draftId =
      values.draftId === NEW_STUDY
        ? (made.current ??= (await callApi('POST /projects/{projectId}/studies/{studyId}/follow-ups', study)).id)
        : values.draftId
    const input = { ...study, labelIds: chosen, as, draftId }
    setDone({
      draftId,
      as,
      ...(await callApi('POST /projects/{projectId}/studies/{studyId}/gold-labels/reuse', input)),
    })
    made.current = undefined
    setChosen([])
  }

  const text = (words: string, label: string): ReactElement => (
    <p key={label} className="flex gap-2">
      <span className="text-muted w-14 shrink-0 text-xs leading-5">{label}</span>
      <span lang={lang} dir="auto" className="line-clamp-3 min-w-0 font-serif wrap-anywhere">
        {words}
      </span>
    </p>
  )
  return (
    <>
      {items.length === 0 && <p className="text-muted border-t px-5 py-4 text-sm">There are none yet.</p>}
      <ul>
        {items.map(({ id, source, outputs, answer, raters, decision, unusable, criterion: name }) => {
          const criterion = criteria.find((each) => each.name === name)!
          return (
            <li key={id} className="space-y-1.5 border-t px-5 py-3 text-sm">
              <Checkbox
                label={
                  <>
                    {criterion.label}: <AnswerView {...{ criterion, answer, lang }} texts={{ source, outputs }} />
                  </>
                }
                hint={unusable}
                disabled={unusable !== null}
                checked={chosen.includes(id)}
                onChange={({ target }) =>
                  setChosen(target.checked ? [...chosen, id] : chosen.filter((other) => other !== id))
                }
              />
              <div className="space-y-1 ps-6.5">
                {source !== null && text(source, 'Source')}
                {outputs.map((output, at) => text(output, outputs.length > 1 ? letterAt(at) : 'Output'))}
                <p className="text-muted wrap-anywhere">
                  {decision ? (
                    <>
                      {decision.by}: <bdi>{decision.reason}</bdi>{' '}
                      {decision.ratingsChanged && <Badge tone="warn">Ratings changed</Badge>}
                    </>
                  ) : (
                    `All ${raters} raters said so.`
                  )}
                </p>
              </div>
            </li>
          )
        })}
      </ul>
      {chosen.length > 0 && (
        <div className="bg-surface sticky bottom-0 flex flex-wrap items-center gap-2 rounded-b-xl border-t px-5 py-3">
          <FormDialog
            title={`Use ${counted(chosen.length, 'item')} in another study`}
            opener={`Use ${counted(chosen.length, 'item')}…`}
            look={{ variant: 'primary' }}
            submitLabel="Add them"
            onSubmit={reuse}
          >
            <Select label="As" name="as" defaultValue={usual}>
              <option value="practice">Practice screens, with the reason as feedback</option>
              <option value="checks">Checks, hidden among the real screens</option>
            </Select>
            <Select
              label="In"
              name="draftId"
              defaultValue={done?.draftId}
              hint="A rating may be a quarter of its scale off the final answer. You can change each screen in the draft’s design."
            >
              <option value={NEW_STUDY}>A new study that follows this one</option>
              {drafts.map(({ id, name }) => (
                <option key={id} value={id}>
                  {name}
                </option>
              ))}
            </Select>
          </FormDialog>
          <Button variant="quiet" onClick={() => setChosen([])}>
            Clear
          </Button>
        </div>
      )}
      {done && chosen.length === 0 && (
        <div className="bg-surface sticky bottom-0 rounded-b-xl border-t px-5 py-3">
          <Notice tone="good">
            {done.added > 0
              ? `${counted(done.added, 'item was', 'items were')} added.`
              : 'The draft had these already.'}{' '}
            The draft now has {counted(done.screens, done.as === 'practice' ? 'practice screen' : 'written check')}.{' '}
            <Link className="link underline" href={`/projects/${study.projectId}/studies/${done.draftId}/design`}>
              Open its design
            </Link>
          </Notice>
        </div>
      )}
    </>
  )
}
