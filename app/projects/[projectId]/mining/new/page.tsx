import type { Metadata } from 'next'
import type { ReactElement } from 'react'
import { openProject, orNotFound } from '@/app/_session/page-access'
import { miningOptions } from '@/inference/mining/options'
import { optionsSchema } from '@/lib/batches/list-methods'
import { getMining } from '@/lib/batches/mining/get-mining'
import { BatchFormPage, type BatchRoute } from '../../batches/_form/batch-form-page'
import { MiningForm } from './mining-form'

export const metadata: Metadata = { title: 'Mine' }

/** With `?like=`, the form starts from the options that mined that data set. */
export default async function NewMiningPage({
  params,
  searchParams,
}: BatchRoute & { searchParams: Promise<{ like?: string }> }): Promise<ReactElement> {
  const [{ projectId }, { like }] = await Promise.all([params, searchParams as Promise<{ like?: string }>])
  const { actor } = await openProject(projectId, 'researcher')
  const earlier = like ? await orNotFound(getMining(actor, { projectId, datasetId: like })) : undefined
  return (
    <BatchFormPage
      {...{ params, searchParams }}
      title="Mine pairs"
      description="Finds sentences that say nearly the same among your articles. Embeddings are kept, so trying another threshold later is quick."
      needs="sources"
      form={(props) => <MiningForm {...props} schema={optionsSchema(miningOptions)} initial={earlier?.batch.options} />}
    />
  )
}
