import type { ReactElement } from 'react'
import { ApiButton } from '@/app/_ui/api-button'
import { counted } from '@/app/_ui/format'
import type { DatasetView } from '@/lib/corpora/get-dataset'

/** Lets a researcher turn or remove the scores that they have uploaded. */
export function OwnScores({ projectId, dataset }: { projectId: string; dataset: DatasetView }): ReactElement | null {
  const own = dataset.metrics.filter(({ basis }) => basis === 'own')
  if (own.length === 0) return null
  const outputs = dataset.systems.reduce((sum, system) => sum + system.outputs, 0)
  return (
    <details className="bg-surface rounded-xl border shadow-xs">
      <summary className="px-5 py-3 text-sm font-medium">Your own scores ({own.length})</summary>
      <ul>
        {own.map(({ name, more }) => {
          const input = { projectId, datasetId: dataset.id, metric: name }
          const scored = dataset.systems.reduce((sum, { scores }) => sum + (scores[name]?.n ?? 0), 0)
          return (
            <li key={name} className="flex flex-wrap items-center gap-x-4 gap-y-2 border-t px-5 py-2.5 text-sm">
              <p className="min-w-0 flex-1 basis-56 wrap-anywhere">
                <span className="font-medium">{name}</span>{' '}
                <span className="text-muted">
                  is better when {more}. {scored.toLocaleString('en')} of {counted(outputs, 'output')} have it.
                </span>
              </p>
              <div className="flex gap-2">
                <ApiButton
                  route="PATCH /projects/{projectId}/datasets/{datasetId}/own-scores"
                  input={{ ...input, lowerIsBetter: more === 'higher' }}
                  size="small"
                >
                  Make {more === 'higher' ? 'lower' : 'higher'} better<span className="sr-only"> for {name}</span>
                </ApiButton>
                <ApiButton
                  route="DELETE /projects/{projectId}/datasets/{datasetId}/own-scores"
                  input={input}
                  then={`/projects/${projectId}/data/${dataset.id}`}
                  size="small"
                  variant="danger"
                  confirm={{
                    title: `Remove ${name}?`,
                    text: 'These scores leave the data set and the results of its studies. To get them back, upload them again.',
                    button: 'Remove scores',
                  }}
                >
                  Remove<span className="sr-only"> {name}</span>
                </ApiButton>
              </div>
            </li>
          )
        })}
      </ul>
    </details>
  )
}
