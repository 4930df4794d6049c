import { Rocket } from 'lucide-react'
import Link from 'next/link'
import type { ReactElement } from 'react'
import { ApiButton } from '@/app/_ui/api-button'
import { ButtonLink } from '@/app/_ui/button'
import { Card } from '@/app/_ui/card'
import { counted } from '@/app/_ui/format'
import { Notice } from '@/app/_ui/notice'
import { Stats } from '@/app/_ui/stats'
import { ParaPanelError } from '@/core/error'
import { meanRaters } from '@/lib/studies/saving-fields'
import { previewStudy } from '@/lib/studies/preview-study'
import { FollowsNotice } from './follows-notice'
import type { StudyPage } from './open-study-page'
import { UnsavedBeforeLaunch } from './unsaved-before-launch'

export async function LaunchPanel({ page }: { page: StudyPage }): Promise<ReactElement> {
  const { actor, key, study, path, canEdit } = page
  const preview = await previewStudy(actor, key).catch((error) =>
    error instanceof ParaPanelError ? error : Promise.reject(error),
  )
  if (preview instanceof ParaPanelError) {
    return (
      <Notice tone="bad" title="This design cannot be launched">
        {preview.message}{' '}
        <Link className="link" href={`${path}/design`}>
          Change the design
        </Link>
      </Notice>
    )
  }
  const { design } = study
  const { sources, eligibleSources, pairs, systems, screensAlone, screensWithSource, warnings } = preview
  const screens = screensAlone + screensWithSource
  const figure = (count: number): string => count.toLocaleString('en')
  const unsaved = { studyId: study.id, userId: actor.id, path }
  return (
    <Card
      title="What the launch will make"
      description={`Raters will judge ${design.criteria.map(({ label }) => label.toLowerCase()).join(', ')}. They never see a system’s name or a score.`}
    >
      <div className="space-y-5">
        <Stats
          items={[
            {
              label: 'Sources',
              value: figure(sources),
              note: `of ${figure(eligibleSources)}, drawn with seed ${design.seed}`,
            },
            { label: 'Distinct outputs', value: figure(pairs), note: `from ${counted(systems.length, 'system')}` },
            {
              label: 'Screens',
              value: figure(screens),
              note: screensAlone > 0 && `${figure(screensAlone)} without their source`,
            },
            {
              label: 'Answers to collect',
              value: `${design.rounds ? 'up to ' : design.lean ? 'about ' : ''}${figure(Math.round(screens * meanRaters(design)))}`,
              note: design.lean
                ? `one rater per text, and ${design.ratersPerItem} on ${Math.round(100 * design.lean.share)}%`
                : `${counted(design.ratersPerItem, 'rater')} per text`,
            },
          ]}
        />
        {design.quota !== null && sources > 0 && (
          <p className="text-muted text-sm">
            At {counted(design.quota, 'screen')} each, that is work for {design.rounds ? 'up to' : 'about'}{' '}
            {counted(preview.ratersNeeded, 'rater')}.{' '}
            {design.recruitment.places
              ? `The open link has ${counted(design.recruitment.places, 'place')}.`
              : 'The open link lets in that many, and replaces dropouts.'}
          </p>
        )}
        <FollowsNotice page={page} preview={preview} />
        {warnings.map((warning) => (
          <Notice key={warning} tone="warn">
            {warning}
          </Notice>
        ))}
        {canEdit && <UnsavedBeforeLaunch {...unsaved} />}
        {canEdit && (
          <div className="flex flex-wrap gap-2">
            {sources > 0 && (
              <ApiButton
                variant="primary"
                route="POST /projects/{projectId}/studies/{studyId}/launch"
                input={key}
                then={preview.raters === 0 ? `${path}/raters` : path}
                confirm={{
                  title: 'Launch this study?',
                  text: (
                    <>
                      The wording and the scales are then fixed, and the sample can only grow. To change them later,
                      start a follow-up study.
                      <UnsavedBeforeLaunch {...unsaved} className="mt-3" />
                    </>
                  ),
                  button: 'Launch now',
                }}
              >
                <Rocket aria-hidden />
                Launch the study
              </ApiButton>
            )}
            <ButtonLink href={`${path}/design`}>Change the design</ButtonLink>
            <ButtonLink href={`${path}/raters`}>Add raters</ButtonLink>
          </div>
        )}
      </div>
    </Card>
  )
}
