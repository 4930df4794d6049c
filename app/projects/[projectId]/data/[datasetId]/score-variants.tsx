import type { ReactElement } from 'react'
import { ApiButton } from '@/app/_ui/api-button'
import { Badge } from '@/app/_ui/badge'
import { Card } from '@/app/_ui/card'
import { counted } from '@/app/_ui/format'
import type { DatasetView } from '@/lib/corpora/get-dataset'

interface ScoreVariantsProps {
  projectId: string
  dataset: DatasetView
  canEdit: boolean
}

/** The metrics that have several variants, and those whose signature holds a digest in place of an option. */
export function ScoreVariants({ projectId, dataset, canEdit }: ScoreVariantsProps): ReactElement | null {
  const outputs = dataset.systems.reduce((sum, system) => sum + system.outputs, 0)
  const listed = dataset.metrics
    .map(({ name }) => dataset.variants.filter(({ metric }) => metric === name))
    .filter((variants) => variants.length > 1 || variants[0]?.signature.includes(':#'))
  if (listed.length === 0) return null
  return (
    <Card
      id="variants"
      flush
      title="Options of the scores"
      description="Scores with other options are kept. Those that are shown also serve filters, downloads and the results of studies."
    >
      <ul aria-label="Options of the scores">
        {listed.flatMap((variants) =>
          variants.map(({ scorerId, label, signature, shown, scored, options }) => (
            <li
              key={scorerId}
              className="grid gap-x-6 gap-y-2 border-t px-5 py-3 text-sm md:grid-cols-[11rem_minmax(0,1fr)_auto]"
            >
              <div>
                <p className="font-medium">{label}</p>
                <p className="text-muted">
                  {scored.toLocaleString('en')} of {counted(outputs, 'output')}
                </p>
              </div>
              <div className="space-y-1">
                {options.length === 0 && <p>The usual options</p>}
                <dl className="grid gap-x-4 empty:hidden sm:grid-cols-[auto_minmax(0,1fr)]">
                  {options.map(({ label, value }) => (
                    <div key={label} className="contents">
                      <dt className="text-muted">{label}</dt>
                      <dd className="wrap-anywhere">{value.split(/\s*\n\s*/).join(' · ')}</dd>
                    </div>
                  ))}
                </dl>
                <p className="text-muted font-mono text-xs wrap-anywhere">{signature}</p>
              </div>
              <div className="md:w-40 md:text-right">
                {shown && <Badge tone="good">Shown</Badge>}
                {!shown && canEdit && (
                  <ApiButton
                    route="POST /projects/{projectId}/datasets/{datasetId}/variants/{scorerId}/show"
                    input={{ projectId, datasetId: dataset.id, scorerId }}
                    size="small"
                  >
                    Show these scores
                  </ApiButton>
                )}
              </div>
            </li>
          )),
        )}
      </ul>
    </Card>
  )
}
