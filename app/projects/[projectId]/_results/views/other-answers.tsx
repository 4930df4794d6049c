import { clsx } from 'clsx'
import { diffWordsWithSpace } from 'diff'
import type { ReactElement, ReactNode } from 'react'
import { SystemName } from '@/app/_ui/system-color'
import { groupBy } from '@/core/group-by'
import type { OtherAnswer } from '@/lib/analysis/browse/other-answers'
import { listOf } from '@/lib/stats/format'
import { raterName, type AnyView } from '../view'

interface AnswersProps {
  view: AnyView
  answers: OtherAnswer[]
  /** The output, if the answers are corrections of it. */
  corrected?: string
}

const MOST_SHOWN = 30

/** One criterion's answers about a text, where they are labels, comparisons or words. */
export function OtherAnswers({ label, ...props }: AnswersProps & { label?: string }): ReactElement {
  const [{ outcome, labels }] = props.answers
  const Answers = outcome ? Opponents : labels ? Labels : Written
  return (
    <div className="flex flex-wrap items-baseline gap-x-3 gap-y-1">
      <dt className="text-muted">{label}</dt>
      <dd className="min-w-0 flex-1 basis-64">
        <Answers {...props} />
      </dd>
    </div>
  )
}

/** A chip for each answer, with how many raters gave it. */
function Chips({ view, given }: { view: AnyView; given: [answer: string, rater?: string][] }): ReactElement {
  const { rater, other } = view.query
  const groups = [...groupBy(given, ([answer]) => answer)].sort(([, a], [, b]) => b.length - a.length)
  return (
    <span className="inline-flex flex-wrap gap-1">
      {groups.map(([answer, own]) => {
        const raters = own.flatMap(([, name]) => name ?? [])
        const singled = raters.filter((name) => name === rater || name === other)
        const named = (names: string[]) =>
          listOf(
            names.map((name) => raterName(view, name)),
            MOST_SHOWN,
          )
        return (
          <span
            key={answer}
            title={named(raters)}
            className={clsx(
              'rounded px-1.5 text-xs leading-5 wrap-anywhere',
              singled.length > 0 ? 'bg-accent-soft text-accent' : 'bg-sunken',
            )}
          >
            <bdi className="font-medium">{answer}</bdi> × {own.length}
            {singled.length > 0 && ` (${named([...new Set(singled)])})`}
          </span>
        )
      })}
    </span>
  )
}

function Labels({ view, answers }: AnswersProps): ReactElement {
  const given = answers.flatMap(({ labels = [], rater }) =>
    (labels.length > 0 ? labels : ['no label']).map((label): [string, string?] => [label, rater]),
  )
  return <Chips view={view} given={given} />
}

function Opponents({ view, answers }: AnswersProps): ReactElement {
  const opponents = [...groupBy(answers, ({ against }) => JSON.stringify(against)).values()]
  return (
    <ul className="space-y-1.5">
      {opponents.slice(0, MOST_SHOWN).map((own, at) => {
        const { systems, output } = own[0].against!
        if (own[0].rater === undefined) return <li key={at}>{listOf(systems)} wrote this same text, and tie.</li>
        return (
          <li key={at} className="grid gap-x-4 md:grid-cols-[minmax(0,20rem)_minmax(0,1fr)]">
            <span className="flex flex-wrap content-start items-center gap-x-2 wrap-anywhere">
              <Chips view={view} given={own.map(({ outcome, rater }) => [outcome!, rater])} />
              <span className="text-muted">against</span>
              {systems.map((system) => (
                <SystemName key={system} name={system} color={view.colors.get(system)} />
              ))}
            </span>
            <span lang={view.report.about.lang} dir="auto" className="text-muted font-serif wrap-break-word">
              {output}
            </span>
          </li>
        )
      })}
      {opponents.length > MOST_SHOWN && <li>…</li>}
    </ul>
  )
}

/** A correction with the words that it struck out and put in, unless those are too many to find quickly. */
function withEdits(output: string, correction: string): ReactNode {
  const changes = diffWordsWithSpace(output, correction, { maxEditLength: 200 })
  if (!changes) return correction
  return changes.map(({ added, removed, value }, at) => {
    if (removed)
      return (
        <del key={at} className="bg-bad-soft">
          {value}
        </del>
      )
    return added ? (
      <ins key={at} className="bg-good-soft">
        {value}
      </ins>
    ) : (
      value
    )
  })
}

function Written({ view, answers, corrected }: AnswersProps): ReactElement {
  return (
    <ul className="space-y-1">
      {answers.slice(0, MOST_SHOWN).map(({ rater = '', text }) => (
        <li key={rater} className="border-l-2 pl-3 wrap-break-word">
          <bdi className="font-serif whitespace-pre-line">
            {(corrected ? withEdits(corrected, text ?? '') : text) || <i>Nothing was written.</i>}
          </bdi>{' '}
          <span className="text-muted text-xs">{raterName(view, rater)}</span>
        </li>
      ))}
      {answers.length > MOST_SHOWN && <li>…</li>}
    </ul>
  )
}
