import { clsx } from 'clsx'
import { Pencil, Trash2 } from 'lucide-react'
import Link from 'next/link'
import type { ReactElement } from 'react'
import { ApiButton } from '@/app/_ui/api-button'
import { ButtonLink } from '@/app/_ui/button'
import { downloadHref } from '@/app/_ui/call-api'
import { Card } from '@/app/_ui/card'
import { counted } from '@/app/_ui/format'
import { systemColors, SystemName } from '@/app/_ui/system-color'
import { Table } from '@/app/_ui/table'
import type { DatasetMetric, MetricInfo } from '@/lib/corpora/dataset-metrics'
import type { DatasetView, SystemView } from '@/lib/corpora/get-dataset'
import { Downloads } from '../../_pairs/downloads'
import { formatScore, scoreReading } from '../../_pairs/format-score'
import { type PairQuery, queryString } from '../../_pairs/pair-query'

const SHOWN_SYSTEMS = 50

const groupOf = ({ basis, measures }: DatasetMetric): string =>
  basis === 'own' ? 'your own' : basis === 'references' ? 'against references' : measures

interface SystemsTableProps {
  projectId: string
  dataset: DatasetView
  canEdit: boolean
}

export function SystemsTable({ projectId, dataset, canEdit }: SystemsTableProps): ReactElement {
  const key = { projectId, datasetId: dataset.id }
  const colors = systemColors(dataset.systems.map(({ name }) => name))
  const systems = dataset.systems.slice(0, SHOWN_SYSTEMS)
  // The eight lexical scores go last, so that they do not push the others out of sight.
  const groups = [...new Set(dataset.metrics.map(groupOf))]
    .map((measures) => ({ measures, metrics: dataset.metrics.filter((metric) => groupOf(metric) === measures) }))
    .toSorted((a, b) => Number(a.measures === 'diversity') - Number(b.measures === 'diversity'))
  const metrics = groups.flatMap((group) => group.metrics)
  const partial = systems.some(({ scores, outputs }) =>
    metrics.some(({ name }) => (scores[name]?.n ?? outputs) < outputs),
  )
  const link = (query: Partial<PairQuery>, text: string) => (
    <Link href={`${queryString(query)}#pairs`} prefetch={false} className="hover:text-accent hover:underline">
      {text}
    </Link>
  )
  const cell = ({ name, outputs, scores }: SystemView, metric: MetricInfo) => {
    const score = scores[metric.name]
    if (!score)
      return (
        <span className="text-muted" title="No output of this system has this score">
          none
        </span>
      )
    const text = formatScore(score.value, metric) + (score.n < outputs ? '*' : '')
    return (
      <span title={`From ${score.n} of ${counted(outputs, 'output')}`}>
        {link({ system: [name], sort: metric.name }, text)}
      </span>
    )
  }

  return (
    <Card
      flush
      title="Systems"
      description="Automatic scores of each system’s outputs. The arrow points to more of what a score measures. Every number opens its pairs."
      actions={
        <>
          {metrics.length > 0 && (
            <Downloads
              what="the systems’ scores"
              formats={['csv', 'xlsx']}
              href={(format) =>
                downloadHref('GET /projects/{projectId}/datasets/{datasetId}/export/systems', { ...key, format })
              }
            />
          )}
          {metrics.length > 0 && (
            <ButtonLink size="small" href={`/projects/${projectId}/data/${dataset.id}/table`}>
              Table for a paper
            </ButtonLink>
          )}
          {canEdit && (
            <ButtonLink size="small" href={`/projects/${projectId}/data/upload?dataset=${dataset.id}&kind=scores`}>
              Add your own scores
            </ButtonLink>
          )}
        </>
      }
    >
      <Table label="Systems">
        <thead>
          {groups.length > 0 && (
            <tr>
              <td colSpan={3} className="py-0!" />
              {groups.map(({ measures, metrics }) => (
                <th key={measures} scope="colgroup" colSpan={metrics.length} className="px-2! py-0!">
                  <span className="block border-b pb-1 text-center whitespace-nowrap first-letter:uppercase">
                    {measures}
                  </span>
                </th>
              ))}
            </tr>
          )}
          <tr>
            <th scope="col" className="bg-surface sticky left-0">
              System
            </th>
            <th scope="col" className="number">
              Outputs
            </th>
            <th scope="col" className="text-right">
              Copied /&nbsp;empty
            </th>
            {metrics.map((metric) => (
              <th
                key={metric.name}
                scope="col"
                className={clsx('px-2! text-right', metric.label.length < 8 && 'whitespace-nowrap')}
                title={`${metric.description} ${scoreReading(metric)}.`}
              >
                {metric.label}&nbsp;{metric.more === 'higher' ? '↑' : '↓'}
              </th>
            ))}
            {canEdit && (
              <th scope="col">
                <span className="sr-only">Actions</span>
              </th>
            )}
          </tr>
        </thead>
        <tbody>
          {systems.map((system) => (
            <tr key={system.id}>
              <th scope="row" className="bg-surface sticky left-0 max-w-40 truncate sm:max-w-64" title={system.name}>
                <SystemName name={system.name} color={colors.get(system.name)} />
              </th>
              <td className="number">{link({ system: [system.name] }, system.outputs.toLocaleString('en'))}</td>
              <td
                className={clsx('number', system.copies + system.empties > 0 ? 'text-warn font-medium' : 'text-muted')}
              >
                {system.copies > 0 ? link({ system: [system.name], flag: 'copy' }, String(system.copies)) : 0}
                {' / '}
                {system.empties > 0 ? link({ system: [system.name], flag: 'empty' }, String(system.empties)) : 0}
              </td>
              {metrics.map((metric) => (
                <td key={metric.name} className="number px-2!">
                  {cell(system, metric)}
                </td>
              ))}
              {canEdit && (
                <td className="w-0 py-0! pr-2! pl-0!">
                  <div className="flex">
                    <ApiButton
                      route="PATCH /projects/{projectId}/datasets/{datasetId}/systems/{systemId}"
                      input={{ ...key, systemId: system.id }}
                      then={`/projects/${projectId}/data/${dataset.id}`}
                      variant="quiet"
                      size="small"
                      confirm={{
                        title: `Rename ${system.name}`,
                        text: 'Drafts follow the new name. Launched studies keep the old one.',
                        button: 'Rename system',
                        field: { name: 'name', label: 'New name' },
                      }}
                    >
                      <Pencil aria-hidden />
                      <span className="sr-only">Rename {system.name}</span>
                    </ApiButton>
                    <ApiButton
                      route="DELETE /projects/{projectId}/datasets/{datasetId}/systems/{systemId}"
                      input={{ ...key, systemId: system.id }}
                      variant="quiet"
                      size="small"
                      confirm={{
                        title: `Delete ${system.name}?`,
                        text: `Its ${counted(system.outputs, 'output')} leave this data set. Launched studies keep their copy.`,
                        button: 'Delete system',
                      }}
                    >
                      <Trash2 aria-hidden />
                      <span className="sr-only">Delete {system.name}</span>
                    </ApiButton>
                  </div>
                </td>
              )}
            </tr>
          ))}
        </tbody>
      </Table>
      <div className="text-muted space-y-2 border-t px-5 py-3 text-xs">
        {dataset.systems.length > systems.length && (
          <p>
            The first {systems.length} of {counted(dataset.systems.length, 'system')}. The download has them all.
          </p>
        )}
        {partial && (
          <p>* Rests on only some of the system’s outputs. The others are not scored yet, or say why they cannot be.</p>
        )}
        {new Set(systems.map(({ outputs }) => outputs)).size > 1 && (
          <p>The systems have different numbers of outputs, so their scores do not rest on the same sources.</p>
        )}
        {dataset.notes.map((note) => (
          <p key={note}>{note}</p>
        ))}
        <details>
          <summary className="font-medium">Signatures to cite</summary>
          <dl className="mt-2 grid gap-x-4 gap-y-1 sm:grid-cols-[auto_1fr]">
            {[
              ...metrics,
              ...systems.map(({ name, signature }) => ({ label: name, signature: signature ?? 'uploaded' })),
            ].map(({ label, signature }, at) => (
              <div key={at} className="contents">
                <dt>{label}</dt>
                <dd className="text-ink font-mono wrap-anywhere">{signature}</dd>
              </div>
            ))}
          </dl>
        </details>
      </div>
    </Card>
  )
}
