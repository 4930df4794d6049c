import { clsx } from 'clsx'
import type { ReactElement } from 'react'
import { ApiButton } from '@/app/_ui/api-button'
import { Card } from '@/app/_ui/card'
import type { StudyProgress } from '@/lib/annotation/get-progress'
import type { StudyPage } from './open-study-page'

type Rounds = NonNullable<StudyProgress['rounds']>

function stateInWords({ open, planned, finished, stopped }: Rounds): string {
  if (stopped)
    return `All chosen comparisons were settled after round ${finished} of ${planned}, so no further round was opened.`
  if (finished === planned) return `All ${planned} rounds are over.`
  return open === planned
    ? 'The last round is open.'
    : `Round ${open} of ${planned} is open. When it has its ratings, the next opens by itself, unless all comparisons are settled. Raters wait on their page meanwhile.`
}

export function RoundsCard({
  page: { key, study, canEdit },
  rounds,
}: {
  page: StudyPage
  rounds: Rounds
}): ReactElement {
  const { open, planned, finished, stopped, dropped } = rounds
  const early = {
    title: `End round ${open} now?`,
    text: 'The comparisons are looked at with the ratings that are in. Do this only when the last ratings will not come, and never because of how the results look.',
    button: 'End it',
  }
  const further = {
    title: 'Collect more ratings?',
    text: 'What is settled stays settled. Further rounds make the estimates more precise.',
    button: 'Open it',
  }
  return (
    <Card title="Rounds">
      <div className="space-y-4 text-sm">
        <ol className="flex gap-1.5" aria-label="Rounds">
          {Array.from({ length: planned }, (_, at) => at + 1).map((round) => (
            <li
              key={round}
              aria-current={round === open && round > finished ? 'step' : undefined}
              className={clsx(
                'flex-1 rounded-md border py-1 text-center tabular-nums',
                round <= finished
                  ? 'bg-page font-medium'
                  : round === open
                    ? 'border-accent font-semibold'
                    : 'text-muted border-dashed',
              )}
            >
              {round}
              {round <= finished && (
                <span role="img" aria-label="over">
                  {' '}
                  ✓
                </span>
              )}
            </li>
          ))}
        </ol>
        <p>{stateInWords(rounds)}</p>
        {dropped.length > 0 && (
          <p className="text-muted">
            No longer rated, as their comparisons are settled:{' '}
            {dropped.map(({ system, after }) => `${system} (after round ${after})`).join(', ')}.
          </p>
        )}
        {canEdit && finished < planned && study.status !== 'closed' && (
          <ApiButton
            size="small"
            route="POST /projects/{projectId}/studies/{studyId}/rounds"
            input={{ ...key, after: open }}
            confirm={stopped ? further : early}
          >
            {stopped ? `Open round ${open + 1} anyway` : `End round ${open} now`}
          </ApiButton>
        )}
      </div>
    </Card>
  )
}
