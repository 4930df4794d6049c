import { Download } from 'lucide-react'
import type { ReactElement, ReactNode } from 'react'
import { DownloadLink } from '@/app/_ui/button'
import { Card } from '@/app/_ui/card'
import { Stats } from '@/app/_ui/stats'
import type { ExportName } from '@/lib/reports/export-names'
import { meanScale } from '@/lib/reports/words/systems'
import { count } from '@/lib/stats/format'
import { AssistedCard } from '../assisted/assisted-card'
import { RoundsCard } from '../assisted/rounds-card'
import { More } from '../value'
import { exportHref, type AnyView } from '../view'
import { SlicesCard } from './slices-card'
import { SystemsTable } from './systems-table'
import { TradeOff } from './trade-off'

const quickExports = { 'ratings.csv': 'Ratings (CSV)', 'agreement.html': 'Agreement report' }

/** The scales share one table. `children` are the cards of the other kinds of question. */
export function Overview({ view, children }: { view: AnyView; children: ReactNode }): ReactElement {
  const { report } = view
  const { sample, options } = report
  const figures = {
    Ratings: sample.ratings,
    Texts: sample.units,
    Sources: sample.sources,
    Systems: sample.systems,
    Raters: sample.raters,
  }
  return (
    <>
      <RoundsCard view={view} />
      {report.criteria.length > 0 && (
        <Card
          flush
          className="overflow-hidden"
          title="Systems by criteria"
          description={`Mean ratings ${meanScale(report)}, with 95% intervals from ${count(options.resamples)} resamples of the sources (seed ${options.seed}). A criterion sorts the table, and a number opens its texts.`}
          actions={Object.entries(quickExports).map(([file, label]) => (
            <DownloadLink key={file} size="small" href={exportHref(view, file as ExportName)}>
              <Download aria-hidden />
              {label}
            </DownloadLink>
          ))}
        >
          <SystemsTable view={view} label="Systems by criteria" results={report.criteria} metrics={report.metrics} />
          {report.withExcluded && (
            <More summary="The same with the excluded raters">
              <SystemsTable
                view={{ ...view, query: { ...view.query, excluded: 'include' } }}
                label="With the excluded raters"
                results={report.withExcluded}
                metrics={[]}
              />
            </More>
          )}
        </Card>
      )}
      {children}
      <AssistedCard view={view} />
      <SlicesCard view={view} />
      <Card>
        <Stats items={Object.entries(figures).map(([label, value]) => ({ label, value: count(value) }))} />
      </Card>
      <TradeOff view={view} />
    </>
  )
}
