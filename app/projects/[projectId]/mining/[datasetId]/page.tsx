import type { Metadata } from 'next'
import Link from 'next/link'
import type { ReactElement } from 'react'
import { openProject, orNotFound } from '@/app/_session/page-access'
import { AutoRefresh } from '@/app/_ui/auto-refresh'
import { ButtonLink } from '@/app/_ui/button'
import { Card } from '@/app/_ui/card'
import { Notice } from '@/app/_ui/notice'
import { PageHeader } from '@/app/_ui/page-header'
import { getMining } from '@/lib/batches/mining/get-mining'
import { listRatedSamples } from '@/lib/results/mining/rated-samples'
import { CutExplorer } from './cut-explorer'
import { Funnel } from './funnel'

export const metadata: Metadata = { title: 'Mined pairs' }

export default async function MiningPage(props: {
  params: Promise<{ projectId: string; datasetId: string }>
}): Promise<ReactElement> {
  const { projectId, datasetId } = await props.params
  const { actor, canEdit } = await openProject(projectId)
  const mining = await orNotFound(getMining(actor, { projectId, datasetId }))
  const { batch, busy, metrics, funnel, system } = mining
  const project = `/projects/${projectId}`
  const found = mining.signature ? (funnel.at(-1)?.left ?? 0) : undefined
  const batchLink = (
    <Link href={`${project}/batches${batch.status === 'done' ? '' : `/${batch.id}`}`} className="link">
      See the batch
    </Link>
  )

  return (
    <>
      <PageHeader
        back={{ href: `${project}/data/${datasetId}`, label: 'All pairs and scores' }}
        title={mining.name}
        description="Keep the pairs that differ enough in wording and still mean the same."
        actions={
          canEdit && (
            <>
              <ButtonLink href={`${project}/batches/score?dataset=${datasetId}`}>Add scores</ButtonLink>
              <ButtonLink href={`${project}/mining/new?dataset=${batch.fromDatasetId}&like=${datasetId}`}>
                Mine again
              </ButtonLink>
            </>
          )
        }
      />
      <div className="space-y-6">
        {busy && <AutoRefresh seconds={3} />}
        {busy && (
          <Notice title="A batch is still at work">You can filter the pairs once it has finished. {batchLink}</Notice>
        )}
        {!busy && batch.status !== 'done' && (
          <Notice
            tone="warn"
            title={batch.status === 'failed' ? 'Part of the batch failed' : 'The batch was cancelled'}
          >
            Pairs or scores may be missing. {batchLink}
          </Notice>
        )}
        {found === 0 && (
          <Notice tone="warn" title="No pairs were found">
            Mine again with a lower threshold. The sentences need not be embedded a second time.
          </Notice>
        )}
        {batch.status === 'done' && Boolean(found) && system === null && (
          <Notice tone="warn" title="The mined pairs were deleted">
            Mine again to get them back. The sentences need not be embedded a second time.
          </Notice>
        )}
        {!busy && Boolean(found) && system !== null && metrics.length > 0 ? (
          <CutExplorer
            {...{ projectId, mining, system, canEdit }}
            samples={await listRatedSamples(actor, { projectId, datasetId })}
          />
        ) : (
          funnel.length > 0 && (
            <Card title="What each stage removed">
              <Funnel steps={funnel} notices={mining.notices} signature={mining.signature} />
            </Card>
          )
        )}
      </div>
    </>
  )
}
