'use client'

import type { ReactElement } from 'react'
import { counted, duration } from '@/app/_ui/format'
import { Notice } from '@/app/_ui/notice'
import { useReplies } from '@/app/_ui/use-replies'
import { formatBytes } from '@/core/format-bytes'
import type { GenerationForecast } from '@/lib/batches/forecast-generation'
import type { SystemChoice } from './system-picker'

interface ForecastProps {
  projectId: string
  datasetId: string
  systems: SystemChoice[]
  sentences?: number
  limit?: number
}

function downloadsInWords({ downloads }: GenerationForecast): string {
  const bytes = downloads.reduce((sum, download) => sum + (download.bytes ?? 0), 0)
  const bound = downloads.some((download) => download.bytes === null) ? 'over ' : ''
  return `${counted(downloads.length, 'model')}${bytes > 0 ? `, ${bound}${formatBytes(bytes)}` : ''}, once`
}

function timeInWords({ seconds, measuredHere }: GenerationForecast['systems'][number]): string {
  if (seconds === null) return 'known once it has run'
  const basis = measuredHere ? 'at the speed of its last batch' : 'on two processor cores'
  return `about ${duration(Math.max(1, seconds))} ${basis}`
}

/** What the batch would download and how long it would take, kept up to date as the form changes. */
export function Forecast({ systems, ...texts }: ForecastProps): ReactElement {
  const input = { ...texts, systems: systems.map(({ generator, options }) => ({ generator, options })) }
  const { answers, error } = useReplies(
    'POST /projects/{projectId}/datasets/{datasetId}/generate/forecast',
    [input],
    300,
  )
  const [forecast] = answers
  if (!forecast && error) return <Notice tone="warn">{error}</Notice>
  return (
    <section
      aria-label="Before you start"
      aria-live="polite"
      className="bg-sunken min-h-20 rounded-lg border p-4 text-sm"
    >
      {forecast ? (
        <dl className="grid gap-x-6 gap-y-1 sm:grid-cols-[auto_1fr] sm:gap-y-2">
          {forecast.downloads.length > 0 && (
            <>
              <dt className="font-medium">To download</dt>
              <dd>
                {downloadsInWords(forecast)}
                <ul className="text-muted text-xs wrap-anywhere">
                  {forecast.downloads.map(({ model, bytes }) => (
                    <li key={model}>
                      {model} ({bytes === null ? 'size unknown' : formatBytes(bytes)})
                    </li>
                  ))}
                </ul>
              </dd>
            </>
          )}
          <dt className="font-medium">Expected time</dt>
          <dd>
            <ul>
              {forecast.systems.map((system, at) => (
                <li key={systems[at].key}>
                  {systems[at].name ?? system.generator}: {timeInWords(system)}
                </li>
              ))}
            </ul>
          </dd>
        </dl>
      ) : (
        <p className="text-muted">Working out the downloads and the time…</p>
      )}
    </section>
  )
}
