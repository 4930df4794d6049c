import type { ComponentType, ReactElement } from 'react'
import type { CriterionReport } from '@/lib/analysis/report'
import type { SpansReport } from '@/lib/reports/kinds/spans'
import { AssistedDifferences } from '../assisted/assisted-card'
import { CriterionChoices } from '../choices'
import type { AnyView, View } from '../view'
import { AgreementView } from '../views/agreement-view'
import { MetricsView, NoScores } from '../views/metrics-view'
import { Overview } from '../views/overview'
import { SystemsView } from '../views/systems-view'
import { Unrated } from '../views/unrated'
import { CategoryAgreement } from './category-agreement'
import { CategoryMetrics } from './category-metrics'
import { CategorySummary } from './category-shares'
import { CategorySystems } from './category-systems'
import { ComparisonAgreement } from './comparison-agreement'
import { ComparisonMetrics } from './comparison-metrics'
import { ComparisonSummary } from './comparison-standings'
import { ComparisonSystems } from './comparison-systems'
import { ErrorMap, MarkAgreement, Severities } from './spans-errors'
import { WrittenAnswers, WrittenAnswersView } from './written-answers'

// How each kind of question appears on the dashboard.

type Tab = 'systems' | 'agreement' | 'metrics'

/** `summary` is a card of the overview. Scales need none, as they share one table there. */
type KindViews<Criterion> = Record<Tab, ComponentType<{ view: View<Criterion> }>> & {
  summary?: ComponentType<{ view: View<Criterion> }>
}

/** Its heat map chooses among the scales, but not among the other kinds. */
function ScaleMetrics({ view }: { view: View }): ReactElement {
  const { criteria, allCriteria } = view.report
  return (
    <>
      {criteria.length < allCriteria.length && <CriterionChoices view={view} />}
      <MetricsView view={view} />
    </>
  )
}

function SpansSystems({ view }: { view: View<SpansReport> }): ReactElement {
  return (
    <>
      <SystemsView view={view} />
      <ErrorMap view={view} />
      <Severities view={view} />
    </>
  )
}

function SpansAgreement({ view }: { view: View<SpansReport> }): ReactElement {
  return (
    <>
      <AgreementView view={view} />
      <MarkAgreement view={view} />
    </>
  )
}

const scale = { systems: SystemsView, agreement: AgreementView, metrics: ScaleMetrics }

const kinds: Record<CriterionReport['kind'], KindViews<never>> = {
  scale,
  correction: scale,
  spans: { summary: ErrorMap, systems: SpansSystems, agreement: SpansAgreement, metrics: ScaleMetrics },
  comparison: {
    summary: ComparisonSummary,
    systems: ComparisonSystems,
    agreement: ComparisonAgreement,
    metrics: ComparisonMetrics,
  },
  category: {
    summary: CategorySummary,
    systems: CategorySystems,
    agreement: CategoryAgreement,
    metrics: CategoryMetrics,
  },
  text: {
    summary: WrittenAnswers,
    systems: WrittenAnswersView,
    agreement: WrittenAnswersView,
    metrics: WrittenAnswersView,
  },
}

const viewsOf = ({ kind }: CriterionReport) => kinds[kind] as KindViews<CriterionReport>

/** One tab, showing the chosen criterion in the way of its kind. */
export function tabByKind(tab: Tab): ComponentType<{ view: AnyView }> {
  return function KindTab({ view }) {
    if (tab === 'metrics' && view.report.metrics.length === 0) return <NoScores view={view} />
    if (view.criterion.sample.ratings === 0) return <Unrated view={view} />
    const Chosen = viewsOf(view.criterion)[tab]
    return (
      <>
        <Chosen view={view} />
        {tab === 'systems' && <AssistedDifferences view={view} />}
      </>
    )
  }
}

export function OverviewOfKinds({ view }: { view: AnyView }): ReactElement {
  const { report } = view
  // A judge that answers in words has no score for a system.
  const metrics = report.metrics.filter(({ name }) => report.systems.some(({ scores }) => scores[name] !== null))
  return (
    <Overview view={{ ...view, report: { ...report, metrics } }}>
      {view.report.allCriteria.map((criterion) => {
        const Summary = viewsOf(criterion).summary
        return (
          Summary && criterion.sample.ratings > 0 && <Summary key={criterion.criterion} view={{ ...view, criterion }} />
        )
      })}
    </Overview>
  )
}
