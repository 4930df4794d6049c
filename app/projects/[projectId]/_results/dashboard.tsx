import { ChartNoAxesColumn, LoaderCircle } from 'lucide-react'
import { isValidElement, Suspense, type ReactElement } from 'react'
import { Empty } from '@/app/_ui/empty'
import { Notice } from '@/app/_ui/notice'
import { systemColors } from '@/app/_ui/system-color'
import { Tabs } from '@/app/_ui/tabs'
import { isScale, scaleResults, type Report, type Notice as ReportNotice } from '@/lib/analysis/report'
import { getResults } from '@/lib/results/get-results'
import { Choices } from './choices'
import { OverviewOfKinds, tabByKind } from './kinds/list'
import { refusal } from './refusal'
import { chosen, flatten, furtherOptionsIn, linkTo, optionsIn, views, type AnyView, type DashboardProps } from './view'
import { ExportView } from './views/export-view'
import { JudgesCard } from './views/judges-card'
import { TextsView } from './views/texts-view'

const components = {
  overview: OverviewOfKinds,
  systems: tabByKind('systems'),
  agreement: tabByKind('agreement'),
  metrics: tabByKind('metrics'),
  texts: TextsView,
  export: ExportView,
}
const names = Object.keys(views) as (keyof typeof views)[]

/** The results of a study or of imported ratings. The page has checked that the actor may see them. */
export function Dashboard(props: DashboardProps): ReactElement {
  // The key brings the fallback back for the one view that has more to compute.
  const waiting = (
    <Empty icon={<LoaderCircle className="motion-safe:animate-spin" />} title="Analysing">
      This takes a moment for most studies, and a few minutes for a million ratings.
    </Empty>
  )
  return (
    <Suspense key={String(props.searchParams.view === 'metrics')} fallback={waiting}>
      <Results {...props} />
    </Suspense>
  )
}

async function Results(props: DashboardProps): Promise<ReactElement> {
  const query = flatten(props.searchParams)
  const name = chosen(query.view, names)
  const report = await getResults(props.actor, {
    ...optionsIn(query),
    // Elsewhere the cards of slices and judges ask for their own results, so that a choice there repeats no other work.
    ...(name === 'export' && furtherOptionsIn(query)),
    ...props.subject,
    correlate: name === 'metrics',
  }).catch(refusal)
  if (isValidElement(report)) return report
  const scales = scaleResults(report)
  const { criteria, options, notices } = report
  const view: AnyView = {
    ...props,
    query,
    report: scales,
    criterion:
      criteria.find(({ criterion }) => criterion === query.criterion) ??
      criteria.find(({ sample }) => sample.ratings > 0) ??
      criteria[0],
    colors: systemColors(report.about.study?.systems ?? report.systems.map(({ system }) => system)),
    note: chartNote(report),
  }

  const Chosen = components[name]
  const tabs = names.map((each) => ({
    href: linkTo(view, each, { criterion: each === 'texts' ? undefined : query.criterion }),
    label: views[each],
  }))
  // Only means can be normalised, and these three tabs show one criterion.
  const normalizes = ['systems', 'agreement', 'metrics'].includes(name)
    ? isScale(view.criterion)
    : scales.criteria.length > 0
  const anyExcluded = report.raters.some(({ excluded, ratings }) => excluded !== undefined && ratings > 0)

  if (report.sample.ratings === 0 && !anyExcluded) {
    return (
      <Empty icon={<ChartNoAxesColumn />} title="No ratings yet">
        Give your raters their links. Results appear here with the first rating, and agreement as soon as two people
        have rated the same text.
      </Empty>
    )
  }
  return (
    <div className="space-y-5">
      <div className="flex flex-wrap items-end justify-between gap-x-6 gap-y-3 border-b">
        <Tabs
          label="Results"
          tabs={tabs}
          current={tabs[names.indexOf(name)].href}
          className="-mb-px max-sm:order-last max-sm:flex-wrap"
        />
        <div className="flex flex-wrap gap-2 sm:pb-1.5">
          {anyExcluded && (
            <Choices
              view={view}
              label="Raters"
              name="excluded"
              current={options.excluded}
              options={[
                ['omit', 'Counted raters'],
                ['include', 'With excluded'],
              ]}
            />
          )}
          {normalizes && (
            <Choices
              view={view}
              label="Scale of the means"
              name="normalize"
              current={options.normalize}
              options={[
                ['none', 'As rated'],
                ['unit', '0 to 1'],
                ['z', 'z per rater'],
              ]}
            />
          )}
        </div>
      </div>
      <Notices notices={notices} running={report.about.study?.status === 'running'} />
      {name === 'metrics' && <JudgesCard view={view} />}
      <Chosen view={view} />
    </div>
  )
}

function chartNote({ simulated, notices, options }: Report): string {
  const has = (wanted: ReportNotice['kind']) => notices.some(({ kind }) => kind === wanted)
  return [
    simulated && 'Simulated ratings',
    has('partial') && 'Partial data',
    has('excluded') && options.excluded === 'include' && 'With excluded raters',
  ]
    .filter(Boolean)
    .join(' · ')
}

function Notices({ notices, running }: { notices: ReportNotice[]; running: boolean }): ReactElement {
  // That a running study's data is partial is worth saying, but is no fault.
  const warns = ({ kind }: ReportNotice) =>
    ['simulated', 'not-random', 'unweighted'].includes(kind) || (kind === 'partial' && !running)
  const groups = { warn: notices.filter(warns), info: notices.filter((notice) => !warns(notice)) }
  return (
    <>
      {(['warn', 'info'] as const).map(
        (tone) =>
          groups[tone].length > 0 && (
            <Notice key={tone} tone={tone}>
              <ul className="space-y-1">
                {groups[tone].map(({ text }, at) => (
                  <li key={at}>{text}</li>
                ))}
              </ul>
            </Notice>
          ),
      )}
    </>
  )
}
