import type { ReactElement } from 'react'
import { AutoRefresh } from '@/app/_ui/auto-refresh'
import { ButtonLink } from '@/app/_ui/button'
import { Card } from '@/app/_ui/card'
import { counted } from '@/app/_ui/format'
import { Notice } from '@/app/_ui/notice'
import { Progress } from '@/app/_ui/progress'
import { Stats } from '@/app/_ui/stats'
import { criteriaOfScreen } from '@/core/questions/question'
import { getProgress, type PartProgress } from '@/lib/annotation/get-progress'
import type { StudyPage } from './open-study-page'
import { OutcomeLinks } from './outcome-links'
import { RateYourself } from './rate-yourself'
import { RoundsCard } from './rounds-card'

export async function ProgressPanel({ page }: { page: StudyPage }): Promise<ReactElement> {
  const { actor, key, study, path, canEdit } = page
  const { parts, available, outcomes, toRecruit, places, surplus, shortfalls, hasOpenLink, rounds } = await getProgress(
    actor,
    key,
  )
  const total = (field: Exclude<keyof PartProgress, 'showsSource'>): number =>
    parts.reduce((sum, part) => sum + part[field], 0)
  const complete =
    total('filled') === total('seats') && (!rounds || rounds.stopped || rounds.finished === rounds.planned)
  const live = study.status === 'running' && !complete
  const of = (part: number, whole: number): string => `${part.toLocaleString('en')} of ${whole.toLocaleString('en')}`
  return (
    <>
      {live && <AutoRefresh seconds={10} />}
      {complete && (
        <Notice tone="good">
          {rounds?.stopped
            ? 'The answer is in.'
            : `Every screen has its ${study.design.lean ? 'ratings' : counted(study.design.ratersPerItem, 'rating')}.`}
        </Notice>
      )}
      {study.status !== 'closed' && shortfalls.length > 0 && (
        <Notice
          tone={hasOpenLink ? 'info' : 'warn'}
          title={
            hasOpenLink
              ? `Recruit ${toRecruit.toLocaleString('en')} more ${toRecruit === 1 ? 'person' : 'people'} through the open link`
              : `This study cannot finish with the raters it has: it needs ${toRecruit.toLocaleString('en')} more`
          }
        >
          {shortfalls.join(' ')}
        </Notice>
      )}
      <Card>
        <div className="space-y-6">
          <Stats
            items={[
              {
                label: rounds ? `Collected, up to round ${rounds.open}` : 'Collected',
                value: `${Math.floor((100 * total('filled')) / total('seats'))}%`,
                note: `${of(total('filled'), total('seats'))} answers`,
              },
              {
                label: 'Screens complete',
                value: total('complete').toLocaleString('en'),
                note: `of ${total('items').toLocaleString('en')}`,
              },
              { label: 'Raters available', value: available, note: `${total('leased')} with a screen open` },
              ...(places.most === null
                ? []
                : [{ label: 'Places taken', value: places.taken, note: `of ${places.most.toLocaleString('en')}` }]),
              { label: 'Surplus answers', value: surplus, note: 'kept, but not counted' },
            ]}
          />
          <OutcomeLinks path={path} counts={outcomes} />
          {parts.map(({ showsSource, filled, seats }) => {
            const label = criteriaOfScreen(study.design.criteria, showsSource)
              .map((criterion) => criterion.label)
              .join(', ')
            return (
              <div key={String(showsSource)}>
                <p className="mb-1.5 flex justify-between gap-4 text-sm">
                  <span>
                    <span className="font-medium">{label}</span>{' '}
                    <span className="text-muted">{showsSource ? 'with' : 'without'} the source</span>
                  </span>
                  <span className="text-muted whitespace-nowrap tabular-nums">{of(filled, seats)}</span>
                </p>
                <Progress label={label} value={filled} max={seats} />
              </div>
            )
          })}
          <div className="flex flex-wrap gap-2">
            {total('filled') > 0 && (
              <ButtonLink variant="primary" href={`${path}/results`}>
                See the results
              </ButtonLink>
            )}
            {canEdit && live && (
              <>
                <ButtonLink variant={total('filled') > 0 ? 'secondary' : 'primary'} href={`${path}/raters`}>
                  Invite raters
                </ButtonLink>
                <RateYourself study={key} email={actor.email} />
              </>
            )}
          </div>
        </div>
      </Card>
      {rounds && <RoundsCard page={page} rounds={rounds} />}
    </>
  )
}
