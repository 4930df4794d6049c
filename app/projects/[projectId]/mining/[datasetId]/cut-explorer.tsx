'use client'

import Link from 'next/link'
import { type ReactElement, useState } from 'react'
import { Button, ButtonLink } from '@/app/_ui/button'
import { callApi, downloadHref } from '@/app/_ui/call-api'
import { Card } from '@/app/_ui/card'
import { Select } from '@/app/_ui/field'
import { counted } from '@/app/_ui/format'
import { Notice } from '@/app/_ui/notice'
import { useAction } from '@/app/_ui/use-action'
import { useReplies } from '@/app/_ui/use-replies'
import { cutStep, describeCut, formatRange, parseRange, passesCut, type Cut } from '@/inference/mining/cuts'
import type { MiningView } from '@/lib/batches/mining/get-mining'
import type { RatedSample } from '@/lib/results/mining/rated-samples'
import { Downloads } from '../../_pairs/downloads'
import { queryString } from '../../_pairs/pair-query'
import { CutCard } from './cut-card'
import { Funnel } from './funnel'
import type { Column } from './histogram'
import { SuggestedCuts } from './suggested-cuts'
import { useCuts } from './use-cuts'

interface CutExplorerProps {
  projectId: string
  mining: MiningView
  /** The system of the mined pairs. Those of any other were generated, and do not count. */
  system: string
  samples: RatedSample[]
  canEdit: boolean
}

const SHOWN_FIRST = ['cosine', 'rouge-l', 'fcs-fuzzy', 'bertscore', 'grammar']

/** Which pairs pass all cuts, and what each cut removes in turn. */
function applyInTurn(cuts: Cut[], columnOf: (metric: string) => Column | undefined, total: number) {
  const passing = new Uint8Array(total).fill(1)
  let left = total
  const steps = cuts.map((cut) => {
    const before = left
    columnOf(cut.metric)?.forEach((value, at) => {
      if (!passing[at] || passesCut(value, cut)) return
      passing[at] = 0
      left--
    })
    return cutStep(cut, before, left)
  })
  return { passing, steps, left }
}

/** Scores come to the browser a column at a time, so that counts and histograms follow a slider at once. */
export function CutExplorer({ projectId, mining, system, samples, canEdit }: CutExplorerProps): ReactElement {
  const { metrics, datasetId, lang } = mining
  const project = `/projects/${projectId}`
  const dataset = { projectId, datasetId }
  const mined = { ...dataset, system: [system] }
  const [cuts, setCuts] = useCuts(metrics)
  const [opened, setOpened] = useState([...SHOWN_FIRST, ...cuts.map(({ metric }) => metric)])
  const shown = [...new Set(opened)].flatMap((name) => metrics.filter((metric) => metric.name === name))
  const others = metrics.filter((metric) => !shown.includes(metric))
  const { answers, error } = useReplies(
    'GET /projects/{projectId}/datasets/{datasetId}/scores/{metric}',
    shown.map(({ name }) => ({ ...mined, metric: name })),
  )
  const columnOf = (name: string) => answers[shown.findIndex((metric) => metric.name === name)]?.values
  const total = answers.find(Boolean)?.values.length ?? 0
  const { passing, steps, left } = applyInTurn(cuts, columnOf, total)
  const ready = total > 0 && cuts.every(({ metric }) => columnOf(metric))
  const query = queryString({ system: [system], range: cuts.map(formatRange) })
  const action = useAction()

  function setCut(cut: Cut) {
    const changed = cuts.some(({ metric }) => metric === cut.metric)
      ? cuts.map((old) => (old.metric === cut.metric ? cut : old))
      : [...cuts, cut]
    setCuts(changed.filter(({ min, max }) => min !== undefined || max !== undefined))
  }

  function replaceCuts(next: Cut[]) {
    setOpened([...opened, ...next.map(({ metric }) => metric)])
    setCuts(next)
  }

  async function saveAsDataset() {
    const { id } = await callApi('POST /projects/{projectId}/datasets/{datasetId}/selections', {
      ...dataset,
      range: cuts.map(formatRange),
    })
    return `${project}/data/${id}`
  }
  const filters = cuts.map(({ metric, min, max }) => `&filter=${metric}:${min ?? ''}:${max ?? ''}`).join('')

  return (
    <>
      <div className="bg-surface top-2 z-10 flex flex-wrap items-center justify-between gap-3 rounded-xl border px-5 py-3 shadow-sm md:sticky">
        <p role="status" className="tabular-nums">
          <span className="text-2xl font-semibold tracking-tight">{ready ? left.toLocaleString('en') : '…'}</span>{' '}
          <span className="text-muted text-sm">{ready ? `of ${counted(total, 'pair')} kept` : 'loading scores'}</span>
        </p>
        <div className="flex flex-wrap items-center gap-2">
          <Downloads
            what="the kept pairs"
            formats={['csv', 'jsonl']}
            href={(format) =>
              downloadHref('GET /projects/{projectId}/datasets/{datasetId}/export/pairs', {
                ...mined,
                range: cuts.map(formatRange),
                format,
              })
            }
          />
          <ButtonLink href={`${project}/data/${datasetId}${query}`} prefetch={false}>
            Read them
          </ButtonLink>
          {canEdit && (
            <>
              <Button
                disabled={action.busy || cuts.length === 0 || left === 0}
                onClick={() => action.run(saveAsDataset)}
              >
                Save as a data set
              </Button>
              <ButtonLink
                variant="primary"
                href={`${project}/studies/new?dataset=${datasetId}&system=${encodeURIComponent(system)}${filters}`}
                prefetch={false}
              >
                Send to a study
              </ButtonLink>
            </>
          )}
        </div>
      </div>
      {(error ?? action.error) && <Notice tone="bad">{error ?? action.error?.message}</Notice>}

      {shown.map((metric) => (
        <CutCard
          key={metric.name}
          {...{ mined, lang, metric, cuts, passing }}
          column={columnOf(metric.name)}
          onChange={setCut}
        />
      ))}
      <div className="flex flex-wrap items-end justify-between gap-3">
        {others.length > 0 && (
          <Select
            label="Filter by another score"
            value=""
            onChange={({ target }) => setOpened([...opened, target.value])}
          >
            <option value="">Choose a score</option>
            {others.map(({ name, label }) => (
              <option key={name} value={name}>
                {label}
              </option>
            ))}
          </Select>
        )}
        {cuts.length > 0 && <Button onClick={() => setCuts([])}>Clear all cuts</Button>}
      </div>

      <Card title="What each stage removed">
        <Funnel
          steps={[...mining.funnel, ...(ready ? steps : [])]}
          notices={mining.notices}
          signature={mining.signature}
        />
      </Card>
      <SuggestedCuts dataset={dataset} samples={samples} onApply={replaceCuts} />
      {mining.selections.length > 0 && (
        <Card title="Data sets cut from these pairs">
          <ul className="space-y-2 text-sm">
            {mining.selections.map(({ datasetId: id, name, range }) => (
              <li key={id} className="wrap-anywhere">
                <Link href={`${project}/data/${id}`} className="link">
                  {name}
                </Link>{' '}
                <span className="text-muted">
                  {range
                    .flatMap((text) => parseRange(text) ?? [])
                    .map(describeCut)
                    .join(', ')}
                </span>
              </li>
            ))}
          </ul>
        </Card>
      )}
    </>
  )
}
