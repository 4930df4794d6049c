import { z } from 'zod'
import { downloadHref } from '@/app/_ui/call-api'
import type { CriterionReport, ScaleReport, ScaleResults } from '@/lib/analysis/report'
import type { Actor } from '@/lib/projects/actor'
import { analysisOptions, type AnalysisOptions } from '@/lib/ratings/analysis-options'
import type { SubjectInput } from '@/lib/ratings/find-subject'
import type { ExportName } from '@/lib/reports/export-names'

export const views = {
  overview: 'Overview',
  systems: 'Systems',
  agreement: 'Agreement',
  metrics: 'Metrics',
  texts: 'Texts',
  export: 'Export',
}

export type SearchParams = Record<string, string | string[] | undefined>
export type Query = Record<string, string | undefined>
type Changes = Record<string, string | number | undefined>

export interface DashboardProps {
  actor: Actor
  subject: SubjectInput
  /** The address of the page. */
  page: string
  searchParams: SearchParams
  /** What to call raters on the page, if not by their pseudonyms. Never in a chart, which can be saved and passed on. */
  raterNames?: Record<string, string>
  /** How to get automatic scores, for results that have none. */
  scoring?: { text: string; action?: React.ReactNode }
}

/** What every view of the dashboard is given. */
export interface View<Criterion = ScaleReport> extends DashboardProps {
  report: ScaleResults
  query: Query
  /** The criterion chosen in the address, or else the first that has ratings. */
  criterion: Criterion
  colors: Map<string, string>
  /** For saved charts. */
  note?: string
}

/** A view whose criterion may be of any kind. */
export type AnyView = View<CriterionReport>

export const flatten = (searchParams: SearchParams): Query =>
  Object.fromEntries(Object.entries(searchParams).map(([name, value]) => [name, [value].flat()[0] || undefined]))

/** The value of a parameter if it is one of the choices, and else the first choice. */
export const chosen = <Choice extends string>(value: string | undefined, choices: readonly Choice[]): Choice =>
  choices.find((choice) => choice === value) ?? choices[0]

export const numberIn = (value: string | undefined): number | undefined =>
  z.coerce
    .number()
    .int()
    .min(-1e9)
    .max(1e9)
    .safeParse(value ?? NaN).data

/** Only the options that the address sets, since imported ratings can have their own. A mistyped one sets none. */
export const optionsIn = (query: Query): Partial<AnalysisOptions> =>
  Object.fromEntries(Object.entries(analysisOptions.safeParse(query).data ?? {}).filter(([name]) => query[name]))

export function withQuery(path: string, query: Changes): string {
  const entries = Object.entries(query).flatMap(([name, value]) => (value === undefined ? [] : [[name, String(value)]]))
  return entries.length > 0 ? `${path}?${new URLSearchParams(entries)}` : path
}

/** The parameters that decide the numbers, which every link keeps. */
export const settingsOf = ({ normalize, excluded, seed, resamples }: Query): Query => ({
  normalize,
  excluded,
  seed,
  resamples,
})

/** This view, with some parameters changed. */
export const here = ({ page, query }: Pick<View, 'page' | 'query'>, changes: Changes): string =>
  withQuery(page, { ...query, offset: undefined, ...changes })

/** Another view of the same results. */
export const linkTo = (
  { page, query }: Pick<View, 'page' | 'query'>,
  view: keyof typeof views,
  changes: Changes = {},
): string => withQuery(page, { view: view === 'overview' ? undefined : view, ...settingsOf(query), ...changes })

export function exportHref({ subject, query }: AnyView, file: ExportName): string {
  const input = { ...settingsOf(query), file }
  return 'studyId' in subject
    ? downloadHref('GET /projects/{projectId}/studies/{studyId}/exports/{file}', { ...input, ...subject })
    : downloadHref('GET /projects/{projectId}/ratings/{ratingSetId}/exports/{file}', { ...input, ...subject })
}

export const raterName = ({ raterNames }: AnyView, rater: string): string =>
  raterNames && Object.hasOwn(raterNames, rater) ? raterNames[rater] : rater
