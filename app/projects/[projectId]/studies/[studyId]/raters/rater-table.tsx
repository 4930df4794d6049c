import type { ReactElement } from 'react'
import { Badge } from '@/app/_ui/badge'
import { CopyField } from '@/app/_ui/copy-field'
import { duration } from '@/app/_ui/format'
import { Table } from '@/app/_ui/table'
import type { Concern, RaterRow } from '@/lib/annotation/list-raters'
import { fixed } from '@/lib/stats/format'
import { mayJustifyRejection } from '@/lib/studies/attention-checks'
import type { StudyPage } from '../open-study-page'
import { endingWords, outcomeWords } from '../outcome-words'
import { ManageRater } from './manage-rater'

function OutcomeCell({ rater }: { rater: RaterRow }): ReactElement {
  const { outcome, ending, state, viaOpenLink, exclusion } = rater
  const { tone, label } = outcomeWords[outcome]
  const why = ending && ending !== 'completed' && endingWords[ending]
  const note = why || (state === 'revoked' ? 'link revoked' : outcome === 'left' && !viaOpenLink && 'can come back')
  return (
    <td>
      <span className="flex flex-wrap gap-1">
        <Badge tone={tone}>{label}</Badge>
        {exclusion && (
          <Badge tone="bad" title={exclusion.reason}>
            Excluded
          </Badge>
        )}
      </span>
      {note && <span className="text-muted text-xs">{note}</span>}
    </td>
  )
}

const percent = (share: number | null): string => (share === null ? '–' : `${fixed(100 * share, 0)}%`)

interface Column {
  header: string
  meaning: string
  cell: (rater: RaterRow) => string
  concern?: Concern
}

function columnsOf(design: StudyPage['study']['design']): Column[] {
  const { checkEvery, repeatEvery, quota, instructionChecks, checks } = design
  const attention =
    checkEvery !== null && (instructionChecks || checks.some((check) => mayJustifyRejection(design, check)))
  const columns: (Column | false)[] = [
    {
      header: 'Screens',
      meaning: '',
      cell: ({ screensDone, skipped }) =>
        `${screensDone}${quota ? ` / ${quota}` : ''}${skipped ? ` (${skipped} skipped)` : ''}`,
    },
    {
      header: 'Median time',
      meaning: 'active time per screen',
      concern: 'fast',
      cell: ({ medianSeconds }) => (medianSeconds === null ? '–' : duration(medianSeconds)),
    },
    checkEvery !== null && {
      header: 'Failed checks',
      meaning: 'answered wrongly or skipped',
      concern: 'failed-checks',
      cell: ({ checks, failedChecks }) => (checks > 0 ? `${failedChecks} of ${checks}` : '–'),
    },
    attention && {
      header: 'Inattention',
      meaning: 'the failed checks that may justify a rejection on Prolific',
      concern: 'inattentive',
      cell: (rater) => (rater.attentionChecks > 0 ? `${rater.failedAttentionChecks} of ${rater.attentionChecks}` : '–'),
    },
    {
      header: 'Same answer',
      meaning: 'the share of ratings on their most used point; 100% is a straight line',
      concern: 'straight-line',
      cell: ({ sameAnswer }) => percent(sameAnswer),
    },
    repeatEvery !== null && {
      header: 'With themselves',
      meaning: '100% less the distance between a rating and its hidden repeat, as a share of the scale',
      cell: ({ selfDistance }) => percent(selfDistance === null ? null : 1 - selfDistance),
    },
    {
      header: 'With others',
      meaning: 'correlation with the other raters’ mean, averaged over the criteria',
      concern: 'disagrees',
      cell: ({ agreement }) => (typeof agreement === 'number' ? fixed(agreement) : '–'),
    },
  ]
  return columns.filter((column) => column !== false)
}

export function RaterTable({
  page: { study, key, canEdit },
  raters,
}: {
  page: StudyPage
  raters: RaterRow[]
}): ReactElement {
  const columns = columnsOf(study.design)
  return (
    <>
      <Table label="Rater table">
        <thead>
          <tr>
            <th>Rater</th>
            <th>Outcome</th>
            {columns.map(({ header }) => (
              <th key={header} className="text-right">
                {header}
              </th>
            ))}
            {canEdit && <th colSpan={2}>Personal link</th>}
          </tr>
        </thead>
        <tbody>
          {raters.map((rater) => (
            <tr key={rater.id}>
              <th scope="row" className="max-w-48 min-w-28">
                <span className="block truncate" title={rater.label ?? undefined}>
                  {rater.label ?? rater.pseudonym}
                </span>
                <span className="text-muted text-xs font-normal">
                  {[rater.label && rater.pseudonym, rater.isMember && 'member', rater.simulated && 'simulated']
                    .filter(Boolean)
                    .join(' · ')}
                </span>
              </th>
              <OutcomeCell rater={rater} />
              {columns.map(({ header, cell, concern }) => (
                <td key={header} className="number">
                  {concern && rater.concerns.includes(concern) ? (
                    <Badge tone="warn">
                      <span role="img" aria-label="Look closer:">
                        !
                      </span>{' '}
                      {cell(rater)}
                    </Badge>
                  ) : (
                    cell(rater)
                  )}
                </td>
              ))}
              {canEdit && (
                <>
                  <td className="w-60 min-w-48">
                    {rater.link && !rater.simulated && (
                      <CopyField label={`Link of ${rater.label ?? rater.pseudonym}`} value={rater.link} />
                    )}
                  </td>
                  <td className="w-0 pl-0!">
                    <ManageRater
                      study={key}
                      rater={rater}
                      questions={study.design.questionnaire.map(({ question }) => question)}
                    />
                  </td>
                </>
              )}
            </tr>
          ))}
        </tbody>
      </Table>
      <p className="text-muted border-t px-5 py-3 text-xs">
        {columns
          .filter(({ meaning }) => meaning)
          .map(({ header, meaning }) => (
            <span key={header}>
              <span className="font-medium">{header}:</span> {meaning}.{' '}
            </span>
          ))}
        A “!” is a reason to look closer; nobody is excluded unless you do it.
      </p>
    </>
  )
}
