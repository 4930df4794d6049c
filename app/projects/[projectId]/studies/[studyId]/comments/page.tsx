import { MessageSquare } from 'lucide-react'
import type { ReactElement } from 'react'
import { orNotFound } from '@/app/_session/page-access'
import { Badge } from '@/app/_ui/badge'
import { Card } from '@/app/_ui/card'
import { Empty } from '@/app/_ui/empty'
import { dateTime } from '@/app/_ui/format'
import { Pager } from '@/app/_ui/pager'
import { letterAt, wordsOf } from '@/app/rate/_rating/words'
import { listRemarks } from '@/lib/annotation/list-remarks'
import { openStudyPage, type StudyPageProps } from '../open-study-page'
import { GivenAnswers } from './given-answers'

export const metadata = { title: 'Comments' }

export default async function CommentsPage(props: StudyPageProps): Promise<ReactElement> {
  const { actor, key, study } = await openStudyPage(props.params)
  const page = await orNotFound(listRemarks(actor, { ...key, offset: (await props.searchParams).offset }))
  if (page.total === 0) {
    return (
      <Empty icon={<MessageSquare aria-hidden />} title="No comments yet">
        When raters comment on a screen or skip one, you will read it here.
      </Empty>
    )
  }
  return (
    <Card flush>
      <ul className="divide-y">
        {page.items.map(({ rater, comment, skipReason, at, purpose, item, source, sourceShown, outputs }, index) => (
          <li key={index} className="space-y-1.5 px-5 py-4 text-sm wrap-break-word">
            <p className="text-muted text-xs">
              <span className="text-ink font-semibold">{rater}</span> on {item ? `item ${item}` : `a ${purpose} screen`}{' '}
              · {dateTime(at)}
            </p>
            {skipReason && (
              <p>
                <Badge tone="warn">Skipped</Badge> {skipReason}
              </p>
            )}
            {comment && (
              <p dir="auto" className="whitespace-pre-wrap">
                {comment}
              </p>
            )}
            {source && (
              <div className="text-muted border-l-2 pl-3">
                <p className="text-xs font-medium">Source{!sourceShown && ' · hidden from the rater'}</p>
                <p lang={study.textLang} dir="auto" className="max-w-prose font-serif">
                  {source}
                </p>
              </div>
            )}
            {outputs.map(({ text, systems, answers }, place) => (
              <div key={place} className="text-muted border-l-2 pl-3">
                <p className="text-xs font-medium">
                  {[
                    outputs.length > 1 && wordsOf(study.design).version({ letter: letterAt(place) }),
                    systems.join(', '),
                  ]
                    .filter(Boolean)
                    .join(' · ')}
                </p>
                <p lang={study.textLang} dir="auto" className="max-w-prose font-serif">
                  {text}
                </p>
                <GivenAnswers criteria={study.design.criteria} answers={answers} texts={{ source, output: text }} />
              </div>
            ))}
          </li>
        ))}
      </ul>
      <Pager page={page} />
    </Card>
  )
}
